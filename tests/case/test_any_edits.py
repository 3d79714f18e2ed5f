"""A case under any sequence of edits, against a plain model of what it should hold."""

from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import settings, strategies
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from builders import filler
from case_files import exclude_passage
from stylotree.base.progress import silent
from stylotree.case.answers import answers_of, due, run
from stylotree.case.audit import alterations
from stylotree.case.requests import ask, requests_of, withdraw
from stylotree.case.settings import choose_kinds
from stylotree.case.store import Case
from stylotree.evidence.sources import Delivery
from stylotree.likelihood.method import StatedKinds
from stylotree.questions.verification.preparation import word_count
from stylotree.questions.verification.request import PairRequest
from stylotree.questions.verification.result import PairResult
from stylotree.workflow.corrections import Correction, correct
from stylotree.workflow.evidence import add_delivery, remove_documents, set_in_use

SOME = strategies.integers(0, 50)


def by_word_count(pairs, evidence, *rest):
    """Stands in for the engine: quick, and different whenever a pair's words are."""
    return (PairResult(pair.name, word_count(pair.texts), None, None, "") for pair in pairs)


class AnyEdits(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.engine = (
            TemporaryDirectory(),
            patch("stylotree.questions.verification.request.weigh", by_word_count),
        )
        self.engine.start()
        self.path = Path(self.folder.name) / "case"
        self.case = Case.open_or_create(self.path, "t")
        self.files, self.in_use, self.withdrawn = {}, {}, {}

    def teardown(self):
        self.case.connection.close()
        self.engine.stop()
        self.folder.cleanup()

    def document(self, number):
        return self.case.all_documents()[number % len(self.files)]

    @rule(
        role=strategies.sampled_from(["known", "disputed", "reference", "compared"]), words=strategies.integers(5, 60)
    )
    def add(self, role, words):
        name = f"{len(self.case.log())}.txt"
        self.files[name], self.in_use[name] = filler(len(self.case.log()), words).encode(), True
        add_delivery(self.case, Delivery.of_uploads([(name, self.files[name])]), role, f"writer {words % 3}")

    @precondition(lambda self: self.files)
    @rule(number=SOME, in_use=strategies.booleans())
    def set_aside_or_put_back(self, number, in_use):
        self.in_use[(document := self.document(number)).name] = in_use
        set_in_use(self.case, [document], in_use)

    @precondition(lambda self: self.files)
    @rule(number=SOME)
    def remove(self, number):
        remove_documents(self.case, [document := self.document(number)])
        del self.files[document.name], self.in_use[document.name]

    @precondition(lambda self: self.files)
    @rule(number=SOME, role=strategies.sampled_from(["known", "disputed"]))
    def relabel(self, number, role):
        correct(self.case, [Correction(self.document(number), f"writer {number % 2}", role, None)])

    @precondition(lambda self: self.files)
    @rule(number=SOME)
    def exclude(self, number):
        if opening := self.case.content(document := self.document(number)).canonical.split()[:2]:
            exclude_passage(self.case, document, " ".join(opening))

    @precondition(lambda self: self.files)
    @rule(one=SOME, other=SOME)
    def compare(self, one, other):
        request = PairRequest.of("pair", [self.document(one)], [self.document(other)])
        ask(self.case, [request])
        self.withdrawn[request] = False
        run(self.case, due(answers_of(self.case)))
        assert due(answers_of(self.case)) == []

    @precondition(lambda self: self.withdrawn)
    @rule(number=SOME)
    def withdraw_a_pair(self, number):
        withdraw(self.case, request := list(self.withdrawn)[number % len(self.withdrawn)])
        self.withdrawn[request] = True

    @rule(population=strategies.sampled_from([None, "mail"]), differ=strategies.sampled_from([None, False, True]))
    def choose(self, population, differ):
        choose_kinds(self.case, StatedKinds(population, differ=differ))

    @rule()
    def reopen(self):
        self.case.connection.close()
        self.case = Case.open(self.path)

    @invariant()
    def nothing_is_lost_and_the_log_agrees(self):
        documents = self.case.all_documents()
        assert {d.name: self.case.original(d) for d in documents} == self.files
        assert {d.name: bool(d.in_use) for d in documents} == self.in_use
        assert requests_of(self.case) == self.withdrawn
        assert alterations(self.case) == []

    @invariant()
    def a_result_that_is_called_current_is_what_a_run_would_give(self):
        for answer in answers_of(self.case):
            assert bool(answer.why_not_current) != answer.is_current
            if answer.is_current:
                assert [answer.result] == list(PairRequest.answer([answer.request], answer.evidence, silent))


TestAnyEdits = AnyEdits.TestCase
TestAnyEdits.settings = settings(max_examples=30, stateful_step_count=25)
