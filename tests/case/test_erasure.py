"""Nothing of an erased text stays in the case's file, whatever was asked of it."""

import re
from contextlib import suppress

import zstandard

from builders import chat_log, filler
from case_files import named, rows
from stylotree.case.answers import answers_of, run
from stylotree.case.audit import alterations
from stylotree.case.history import History
from stylotree.case.settings import choose_parser
from stylotree.case.store import Case
from stylotree.evidence.sources import Delivery
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.questions.catalogue import QUESTIONS
from stylotree.questions.changes.request import ChangesRequest
from stylotree.questions.grouping.request import GroupingRequest
from stylotree.questions.search.request import PairsRequest, SearchRequest
from stylotree.questions.submissions.request import ClassRequest
from stylotree.questions.verification.request import PairRequest
from stylotree.workflow.evidence import add_delivery, remove_documents

SECRET = "quillwort"


def secret_text(seed, words):
    return re.sub(r"( \w+ \w+) \w+", rf"\1 {SECRET}", filler(seed, words))


def places_of_secret(path):
    found = ["the file"] if SECRET.encode() in path.read_bytes() else []
    for name, packed in rows(path, "SELECT name, value FROM results UNION SELECT 'parse', trees FROM parses"):
        with suppress(zstandard.ZstdError):
            found += [name] if SECRET.encode() in zstandard.decompress(packed) else []
    return found


def test_no_result_of_any_question_quotes_an_erased_text(tmp_path):
    files = {
        "known": {f"{name}/{n}.txt": filler([ord(name), n], 120) for name in "ABC" for n in range(3)},
        "claimed": {f"{name}/secret.txt": secret_text(ord(name), 150) for name in "AB"},
        "disputed": {
            "secret chat.txt": chat_log(*(("XY"[n == 0], secret_text(n, 15)) for n in range(40))),
            "secret letter.txt": f"{filler(99, 300)} {secret_text(100, 300)}",
        },
    }
    with Case.open_or_create(path := tmp_path / "case", "t") as case:
        choose_parser(case, "none")
        for role, own in files.items():
            add_delivery(case, Delivery.of_uploads((name, text.encode()) for name, text in own.items()), role)
        pair = PairRequest.of("pair", case.documents("known")[:3], [named(case, "secret letter.txt")])
        requests = [AttributionRequest(), pair, ClassRequest(), ChangesRequest(), GroupingRequest()]
        requests += [SearchRequest(), PairsRequest()]
        # An experiment stores accuracies alone, and takes a parser.
        assert {request.question for request in requests} == set(QUESTIONS) - {"experiment"}
        run(case, requests)
        assert {ChangesRequest().key, AttributionRequest().key} <= set(places_of_secret(path))

        remove_documents(case, [named(case, "A/secret.txt")])
        remove_documents(case, [named(case, "B/0.txt")])
        assert answers_of(case, ChangesRequest.question)[0].result is not None  # it quotes neither
        remove_documents(case, [document for document in case.all_documents() if "secret" in document.name])
        assert (places_of_secret(path), alterations(case)) == ([], [])
        [changes] = answers_of(case, ChangesRequest.question)
        assert changes.why_not_current.startswith(
            "Its result was erased, since it quoted words that the case no longer holds."
        )
        assert "change-of-hand result erased" in [row["Action"] for row in History(case).rows()]
