"""All that a page or a report needs to set a questioned text beside known writing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from stylotree.base.phrases import capitalised
from stylotree.evidence.language import ENGLISH
from stylotree.features.sentences import Example
from stylotree.likelihood.comparison import Habit, telling_habits
from stylotree.questions.evidence import Cache, Evidence
from stylotree.questions.side_by_side.habits import linguists_habits
from stylotree.questions.side_by_side.reasons import Reason, distinct, of_similarity
from stylotree.questions.side_by_side.sides import Side, Sides, concordance_of, some_writers
from stylotree.questions.verification.preparation import Cleaned, Prepared, with_words
from stylotree.questions.verification.result import PairResult

_FEATURES_EACH_WAY, _STRUCTURES_EACH_WAY = 7, 2


@dataclass(frozen=True, eq=False)
class SideBySide:
    sides: Sides
    cache: Cache
    parser: str
    language: str
    strongest: Callable[[], Iterable[Reason]]
    """The model's features, strongest first."""
    model_basis: str
    model: str
    """A sentence on where those come from."""

    @classmethod
    def of_pair(
        cls,
        cache: Cache,
        parser: str,
        language: str,
        texts: tuple[Sequence[Cleaned], Sequence[Cleaned], Sequence[Cleaned]],
        names: tuple[str, str, str],
        habits: Sequence[Habit],
    ) -> "SideBySide":
        """`texts` are the questioned, the known and the reference. `names`: two sides', and the known's `whose`."""

        def side(slot: str, own: Sequence[Cleaned], name: str, whose: str) -> Side:
            contents = {text.document: text.content for text in with_words(own)}
            concordance = concordance_of(cache, slot, list(contents), parser)
            return Side(name, whose, list(contents), concordance, contents.__getitem__)

        sample = set(some_writers([text.document for text in texts[2]]))
        reference = [text for text in texts[2] if text.document in sample]
        whose = "by the reference writers" if all(document.author for document in sample) else "of the reference"
        rival = side("rival", reference, "The reference", whose) if reference else None
        sides = Sides(side("questioned", texts[0], names[0], ""), side("known", texts[1], *names[1:]), rival, rival)
        model = "These are among the strongest of the many features in the model's measures of similarity."
        return cls(sides, cache, parser, language, lambda: of_similarity(sides, habits), str(habits), model)

    @cached_property
    def features(self) -> list[Reason]:
        def recount() -> list[Reason]:
            found, chosen = list(self.strongest()), []
            for is_for in (True, False):
                own = distinct(self.sides, (reason for reason in found if (reason.weight > 0) == is_for))
                structures = [one for one in own if one.is_sngram and not one.is_seldom]
                structures = sorted(structures, key=lambda one: one.is_topical)[:_STRUCTURES_EACH_WAY]
                rest = [one for one in own if one not in structures][: _FEATURES_EACH_WAY - len(structures)]
                chosen += [reason for reason in own if reason in [*structures, *rest]]
            return [reason.among(self.sides.others) for reason in chosen]

        return self.cache.remembered("features", f"{self.sides.basis} {self.parser} {self.model_basis}", recount)

    @cached_property
    def habits(self) -> list[Reason]:
        basis = f"{self.sides.basis} {self.parser} {self.language}"
        found = self.cache.remembered("habits", basis, lambda: linguists_habits(self.sides, self.language))
        return sorted(found, key=lambda reason: reason.weight < 0)

    def headlines(self, is_for: bool, at_most: int) -> list[Reason]:
        return [one for one in self.habits if (one.weight > 0) == is_for and not one.is_seen_once][:at_most]

    @property
    def has_rival(self) -> bool:
        """A reference stands in for one, and is nobody in particular."""
        return self.sides.rival not in (None, self.sides.others)

    def points_to(self, is_for: bool) -> str:
        known, rival = self.sides.known, self.sides.rival
        if rival and self.has_rival:
            return f"More like {(known if is_for else rival).name}"
        return f"{'Like' if is_for else 'Unlike'} {known.whose.partition(' ')[2]}"

    def user_of(self, reason: Reason) -> Side:
        """The known writer or the rival, whichever has it more."""
        theirs = zip(self.sides.counted[1:], reason.counts[1:], strict=True)
        if not self.has_rival:
            return self.sides.known
        return max(theirs, key=lambda pair: pair[0].rate(pair[1]))[0]

    def example(self, reason: Reason) -> Example:
        """The clearest use in the questioned text, and in the writing that has it most."""
        sides = [side for side in (self.sides.questioned, self.user_of(reason)) if side.count(reason.query)]
        return Example(
            self.about(reason), [side.quotation(reason.query, side.clearest(reason.query)) for side in sides]
        )

    def about(self, reason: Reason) -> str:
        return capitalised(reason.name) + f" ({reason.notation})" * reason.is_sngram


def pair_side_by_side(evidence: Evidence, prepared: Prepared, result: PairResult, writer: str = "") -> SideBySide:
    """Of a pair that the engine has weighed. `writer` names the known side, if its texts do not."""
    assert result.parser is not None
    pair, authors = prepared.pair, {text.document.author for text in prepared.pair.known}
    author = writer or (authors.pop() if len(authors) == 1 else None)
    names = (pair.name, author, f"by {author}") if author else (pair.name, "The known writing", "of the known writing")
    habits = [habit for found in telling_habits(result.families, 4 * _FEATURES_EACH_WAY) for habit in found]
    texts = pair.questioned, pair.known, prepared.reference
    return SideBySide.of_pair(evidence.cache, result.parser, result.language or ENGLISH, texts, names, habits)
