"""Senders to people, and names that may be one person's."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from stylotree.evidence.document import Document

OWNER = "Owner of "
"""Starts the name of a sender whom a file knows only as its own, as a phone's backup does."""
_BOTH = re.compile(r"(.*) <([^<>]+)>")
_ADDRESS = re.compile(r"[^\s@]+@\S+|\+?\d[\d ()‑-]{5,}")
_ONESELF = {"me", "you", "self", "myself", "ich", "moi"}
_TITLES = {"dr", "prof"}
_NOBODY = re.compile(
    r"[\[(]?(?:(?:deleted|removed|unknown|anonymous|guest)(?:[ _-](?:user|account|member|sender))?|instagrammer"
    r"|(?:facebook|instagram|messenger)[ -](?:user|nutzer(?:in)?|gebruiker)"
    r"|(?:utilisateur|usu[aá]rio|utente) (?:d[eio] |d['’])?(?:facebook|instagram))[\])]?",
    re.IGNORECASE,
)


def sender_of(name: str, address: str = "", file: str = "") -> str | None:
    """As "Name <address>", or whichever is known. "Me" is someone else in each `file`."""
    name, address = " ".join(unicodedata.normalize("NFC", name).split()), address.strip()
    if file and name.casefold() in _ONESELF and not address:
        return OWNER + file
    return f"{name} <{address}>" if name and address and name.lower() != address.lower() else address or name or None


def names_nobody(name: str) -> bool:
    """Whether it is what a program shows for any deleted or nameless account."""
    return bool(_NOBODY.fullmatch(name))


@lru_cache(maxsize=65_536)
def name_and_address(sender: str) -> tuple[str, str]:
    if both := _BOTH.fullmatch(sender):
        return both[1], both[2]
    return ("", sender) if _ADDRESS.fullmatch(sender) else (sender, "")


@lru_cache(maxsize=65_536)
def name_words(sender: str) -> frozenset[str]:
    """Without accents, capitals, order or titles. For a bare address, those before its @."""
    return frozenset(_words_in_order(sender))


def _words_in_order(sender: str) -> list[str]:
    name, address = name_and_address(sender)
    letters = unicodedata.normalize("NFKD", name or address.partition("@")[0]).casefold()
    found = re.findall(r"[^\W_]+", re.sub("['’\u0300-\u036f]", "", letters))
    return [word for word in found if word not in _TITLES] or found or [letters]


def are_one_name(senders: Iterable[str]) -> bool:
    """Whether all are the fullest of them, or part of it, as "Ann" and "Reed, Ann" are."""
    names = set(map(name_words, senders))
    return not names or frozenset.union(*names) in names


def people_of(senders: Iterable[str]) -> dict[str, str]:
    """The person behind each sender: their name, with the address too where two addresses go by it."""
    behind: defaultdict[str, list[str]] = defaultdict(list)
    for sender, _ in Counter(senders).most_common():
        behind[name_and_address(sender)[1]].append(sender)
    found = {sender: (sender, "") for sender in behind.pop("", [])}
    for address, own in behind.items():
        # A list's or an office's address stands for several people, whom only their names tell apart.
        named = [sender for sender in own if name_and_address(sender)[0]]
        usual = {name_words(sender): name_and_address(sender)[0] for sender in reversed(named)}
        if usual and are_one_name(named):
            found |= dict.fromkeys(own, (usual[max(usual, key=len)], address))
        else:
            found |= {sender: (usual[name_words(sender)] if sender != address else "", address) for sender in own}
    addresses = Counter(name for name, address in set(found.values()) if address)
    return {
        sender: f"{name} <{address}>" if name and address and addresses[name] > 1 else name or address
        for sender, (name, address) in found.items()
    }


def lookalikes(names: Sequence[str], senders: Mapping[str, Collection[str]]) -> list[tuple[str, str, str]]:
    """Pairs of authors who may be one person, and why. `senders` is by name."""
    by_name: defaultdict[str, list[str]] = defaultdict(list)
    by_word: defaultdict[str, set[str]] = defaultdict(set)
    by_address: defaultdict[str, list[str]] = defaultdict(list)
    names = list(dict.fromkeys(names))
    for name in names:
        by_name[" ".join(sorted(name_words(name)))].append(name)
        for word in name_words(name):
            by_word[word].add(name)
        addresses = {name_and_address(sender)[1].lower() for sender in [name, *senders.get(name, ())]}
        for address in sorted(addresses - {""}):
            by_address[address].append(name)
    found = {pair: _difference(*pair) for group in by_name.values() for pair in pairwise(group) if _are_named(pair)}
    for name in names:
        for spelling in sorted(_spellings(name)) if len(name_words(name)) > 1 else ():
            found |= {(name, other): "one is the other, run together" for other in by_name.get(spelling, ())}
    for address, group in by_address.items():
        found |= dict.fromkeys(pairwise(group), f"both write from {address}")
    for name in names:
        # Where several names hold it, it points to nobody.
        fuller = set.intersection(*(by_word[word] for word in name_words(name))) - {name}
        if len(fuller) == 1 and name_words(other := fuller.pop()) != name_words(name) and (other, name) not in found:
            found.setdefault((name, other), "one name is part of the other")
    return [(one, other, why) for (one, other), why in found.items()]


def lookalikes_among(documents: Iterable[Document]) -> list[tuple[str, str, str]]:
    senders: defaultdict[str, set[str]] = defaultdict(set)
    for document in documents:
        if document.author and document.in_use:
            senders[document.author].update(filter(None, [document.sender]))
    return lookalikes(list(senders), senders)


def usual_spellings(authors: Iterable[str]) -> dict[str, str]:
    """For each name that only spells another differently, as "jay" does "Jay", the form that most texts have."""
    usual: dict[str, str] = {}
    found = {}
    # Whoever goes by their address too has a namesake.
    for name in (name for name, _ in Counter(authors).most_common() if not name_and_address(name)[1]):
        spellings = sorted(_spellings(name))
        found[name] = next((usual[one] for one in spellings if one in usual), name)
        for spelling in spellings:
            usual.setdefault(spelling, found[name])
    return {name: form for name, form in found.items() if name != form}


def matching_names(new: Collection[str], known: Collection[str]) -> dict[str, str]:
    """For each new name that is not known, the known name that it is another form of, if no other name fits either."""
    unmet = [name for name in new if name not in known]
    by_spelling, by_short_form = defaultdict(set), defaultdict(set)
    for name in known:
        for spelling in _spellings(name):
            by_spelling[spelling].add(name)
        for form in _short_forms(name):
            by_short_form[form].add(name)

    def found_in(index: Mapping[str, set[str]], forms: set[str]) -> set[str]:
        return {name for form in forms for name in index.get(form, ())}

    alike = {name: found_in(by_spelling, _spellings(name)) for name in unmet}
    taken = set(new).union(*alike.values())
    fits = {
        name: own or (found_in(by_short_form, _spellings(name)) | found_in(by_spelling, _short_forms(name))) - taken
        for name, own in alike.items()
    }
    wanted = Counter(other for own in fits.values() for other in own)
    return {name: min(own) for name, own in fits.items() if len(own) == 1 and wanted[min(own)] == 1}


def _spellings(name: str) -> set[str]:
    """Run together from each of its words on, as Canvas makes "reedann" of Ann Reed."""
    words = _words_in_order(name)
    return {"".join([*words[start:], *words[:start]]) for start in range(len(words))}


def _short_forms(name: str) -> set[str]:
    """Without middle names, as a user name such as "areed", or only the first or the last name."""
    first, *rest = _words_in_order(name)
    last = "".join(rest[-1:])
    return {first + last, last + first, first[:1] + last, last + first[:1], first, last} if rest else set()


def _are_named(pair: tuple[str, str]) -> bool:
    """Every firm has an info@."""
    return any(name_and_address(name)[0] for name in pair)


def _difference(one: str, other: str) -> str:
    (name, address), (other_name, other_address) = name_and_address(one), name_and_address(other)
    if names_nobody(name):
        return "any deleted or nameless account goes by that name, so the files cannot tell"
    if address and other_address:
        return "one name is under two addresses"
    if address or other_address:
        return "one name is there with and without an address" if name and other_name else "the address spells the name"
    if name.casefold() == other_name.casefold():
        return "the names differ only in capitals"
    return "the names differ only in order, accents, capitals, punctuation or a title"
