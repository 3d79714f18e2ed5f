"""Who in the collection writes like each disputed text, and which of its accounts are one person."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.base.locations import shipped_engine
from stylotree.base.phrases import counted
from stylotree.base.progress import Progress
from stylotree.evidence.document import Finding
from stylotree.evidence.intake import MIN_WORDS
from stylotree.likelihood.weights import model_digest
from stylotree.parsing.tree import Trees
from stylotree.questions.evidence import Evidence
from stylotree.questions.request import Basis, Request
from stylotree.questions.search.collection import Collection, accounts_of
from stylotree.questions.search.result import Lead, Pair, Pairs, QueryResult, Search
from stylotree.questions.search.trials import (
    FEWEST_TRIALS,
    Trials,
    expected_by_chance,
    expected_pairs,
    pairs_needed,
    standardised,
    trial_words,
)
from stylotree.questions.search.weighing import AT_ONCE, Weigher
from stylotree.questions.texts import MAX_REFERENCE_WORDS, Text
from stylotree.style.balance import OF_THE_AMOUNT
from stylotree.style.reading import read

FEWEST_ACCOUNTS = 3
_PROBES_AT_ONCE, _PLACES_TESTED = 200, (1, 10)


@dataclass(frozen=True)
class SearchRequest(Request[Search]):
    """A case has one: each of its disputed texts against all its known writers."""

    question = "search"
    result_type = Search

    @property
    def key(self) -> str:
        return self.question

    def title(self, evidence: Evidence) -> str:
        return "The search"

    def basis(self, evidence: Evidence) -> Basis:
        return _basis(evidence) | {"the disputed texts": evidence.digests["disputed"]}

    def obstacle(self, evidence: Evidence) -> str | None:
        is_asked = evidence.disputed or evidence.kept_out("disputed")
        return _too_few(evidence) or (
            None if is_asked else "There is no text to search for. Add it as a disputed text."
        )

    @classmethod
    def answer(cls, requests: Sequence[Self], evidence: Evidence, progress: Progress) -> Iterator[Search]:
        collection = Collection.of(evidence, progress, evidence.documents("disputed"))
        results = list(_results(collection, evidence.disputed, progress))
        results += [QueryResult(one.file, [], refusal=one.message) for one in evidence.kept_out("disputed")]
        language = evidence.settings.parser.language
        yield Search(results, len(collection.names), _findings(collection), language, collection.parser)


@dataclass(frozen=True)
class PairsRequest(Request[Pairs]):
    """A case has one, of every two of its known writers."""

    question = "pair-search"
    result_type = Pairs

    @property
    def key(self) -> str:
        return self.question

    def title(self, evidence: Evidence) -> str:
        return "The search for linked accounts"

    def basis(self, evidence: Evidence) -> Basis:
        return _basis(evidence)

    def obstacle(self, evidence: Evidence) -> str | None:
        return _too_few(evidence)

    @classmethod
    def answer(cls, requests: Sequence[Self], evidence: Evidence, progress: Progress) -> Iterator[Pairs]:
        collection, top = Collection.of(evidence, progress), evidence.settings.leads
        names, weigher, pairs = collection.names, Weigher(collection), list[Pair]()
        scores, members = _closest_pairs(collection, max(top, pairs_needed(len(names))), progress)
        for own, expected in zip(members[:top].tolist(), expected_pairs(scores, len(names)).tolist(), strict=False):
            progress("Weighing the pairs", len(pairs) / len(members[:top]))
            fewer, more = sorted((names[n] for n in own), key=collection.words)
            [ratio] = weigher.weigh(Trees.joined(collection.texts(fewer)), [more], [fewer]).log10_lr
            pairs.append(Pair((more, fewer), ratio, _rounded(expected)))
        found = Pairs(pairs, len(names), _findings(collection), evidence.settings.parser.language, collection.parser)
        if (trials := Trials.of(collection, MAX_REFERENCE_WORDS)).count >= FEWEST_TRIALS:
            tried = collection.sample[: len(trials.own)]
            own_scores = collection.likeness.mutual(trials.own, tried, tried)
            share = int(np.sum(own_scores >= scores[len(pairs) - 1])) / trials.count
            found = replace(found, found_in_list=round(share, 4), tests=trials.count)
        yield found


def _basis(evidence: Evidence) -> Basis:
    settings = evidence.settings
    return {
        "the known texts": evidence.digests["known"],
        "the parser or the language": str(settings.parser),
        "the number of leads": str(settings.leads),
        **settings.kinds_basis,
        "the model": model_digest(shipped_engine()),
    }


def _too_few(evidence: Evidence) -> str | None:
    if (count := len(accounts_of(evidence))) >= FEWEST_ACCOUNTS:
        return None
    step = next((one.message for one in evidence.kept_out("known")), "Add each one's texts as known writing.")
    return f"A search takes {FEWEST_ACCOUNTS} accounts with usable text, and the case has {count}. {step}"


def _findings(collection: Collection) -> list[Finding]:
    evidence = collection.evidence
    found = [*evidence.kept_out(), *(one for one in evidence.remarks() if one.kind not in OF_THE_AMOUNT)]
    if short := [name for name in evidence.candidates if name not in collection.accounts]:
        message = (
            f"Not searched, for having under {MIN_WORDS} words: {counted(len(short), 'account')}, such as {short[0]}."
        )
        found.append(Finding(short[0], "too-short", message))
    return list(dict.fromkeys(found))


def _results(collection: Collection, texts: Sequence[Text], progress: Progress) -> Iterator[QueryResult]:
    names, top, weigher = collection.names, collection.evidence.settings.leads, Weigher(collection)

    @cache
    def tests(words: int) -> tuple[QueryResult, Floats]:
        trials = Trials.of(collection, words)
        places = sorted({*_PLACES_TESTED, top}) if trials.count >= FEWEST_TRIALS else []
        found = {str(n): round(trials.found_in_top(n), 4) for n in places if n < len(names) or n in _PLACES_TESTED}
        return QueryResult("", [], found, trials.count, trials.words), trials.chance

    for first in range(0, len(texts), _PROBES_AT_ONCE):
        progress("Searching", first / len(texts))
        own = texts[first : first + _PROBES_AT_ONCE]
        parses = [collection.evidence.trees(text, collection.parser) for text in own]
        probes = collection.likeness.probes(collection.portrayed(read(parses), [1] * len(own)))
        rows = zip(own, parses, standardised(collection.likeness.scores(probes)), strict=True)
        for number, (text, trees, scores) in enumerate(rows, first):
            progress("Searching", number / len(texts))
            order = np.argsort(-scores, kind="stable")[: -(-top // AT_ONCE) * AT_ONCE]
            leads = [names[n] for n in order]
            weights = [weigher.weigh(trees, leads[n : n + AT_ONCE], leads[:n]) for n in range(0, len(leads), AT_ONCE)]
            tested, chance = tests(trial_words(text.words))
            expected = map(_rounded, expected_by_chance(scores[order], chance, len(names)).tolist())
            ratios, words = (ratio for one in weights for ratio in one.log10_lr), map(collection.words, leads)
            yield replace(
                tested,
                file=text.name,
                leads=list(map(Lead, leads[:top], ratios, expected, words)),
                document=text.id,
                words=text.words,
                kinds=weights[0].kinds,
                bounds=weights[0].bounds,
            )


def _closest_pairs(collection: Collection, count: int, progress: Progress) -> tuple[Floats, Ints]:
    """Their scores in descending order, and a row with the two accounts of each."""
    accounts, likeness = np.arange(len(collection.names)), collection.likeness
    scores, members = np.empty(0, np.float32), np.empty((0, 2), int)
    for rows in np.split(accounts, accounts[_PROBES_AT_ONCE::_PROBES_AT_ONCE]):
        progress("Comparing every pair", rows[0] / len(accounts))
        found = likeness.mutual(likeness.scores(likeness.of_accounts(rows), rows), rows[:, None], accounts)
        one, other = np.nonzero(
            (rows[:, None] < accounts) & (found > (scores[-1] if len(scores) == count else -np.inf))
        )
        scores, members = (
            np.append(scores, found[one, other]),
            np.vstack([members, np.column_stack([rows[one], other])]),
        )
        best = np.argsort(-scores, kind="stable")[:count]
        scores, members = scores[best], members[best]
    return scores, members


def _rounded(expected: float) -> float:
    return float(f"{expected:.3g}")
