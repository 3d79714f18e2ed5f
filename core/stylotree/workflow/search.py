"""Searching a collection in one call, and making a case of the first leads."""

from collections.abc import Sequence
from functools import partial
from typing import Unpack

from stylotree.base.errors import StylotreeError
from stylotree.case.answers import evidence_of, run, start_answering
from stylotree.case.settings import choose_encoder, choose_kinds, choose_leads, choose_parser, note_search
from stylotree.case.shelf import create_case, open_case
from stylotree.case.store import Case
from stylotree.evidence.document import Role
from stylotree.evidence.sources import Delivery
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.questions.evidence import LEADS
from stylotree.questions.search.collection import accounts_of
from stylotree.questions.search.request import PairsRequest, SearchRequest
from stylotree.questions.search.result import Pairs, QueryResult, Search
from stylotree.questions.search.weighing import AT_ONCE, reference_for
from stylotree.report.spreadsheet import to_csv
from stylotree.workflow.casework import Casework, Options, Paths, apart_from, as_paths
from stylotree.workflow.dialogue import choose_dialogue, counts_dialogue
from stylotree.workflow.from_archive import take
from stylotree.workflow.outputs import PathLike, write_output


def search(
    known: PathLike,
    questioned: Paths = (),
    *,
    pairs: bool = False,
    top: int = LEADS,
    together: bool = False,
    csv: PathLike | None = None,
    **options: Unpack[Options],
) -> Search | Pairs:
    """Lists the `top` accounts of `known` that write most like each questioned text; or, with `pairs`, like each other.

    `known` is an archive, which is left as it is, or anything that `attribute` takes.
    """
    paths = as_paths(questioned)
    if pairs == bool(paths):
        raise StylotreeError("A search takes the questioned texts, or else --pairs. Give one of the two.")
    work = Casework({"population": None, **options}, [known, paths], csv)
    accounts, disputed = work.read(known, "known"), work.read(paths, "disputed")
    if not (pairs or disputed.files or disputed.findings):
        raise StylotreeError(f"{', '.join(map(str, paths))} holds no file. Name the texts to search for.")
    deliveries: dict[Role, Delivery] = {"known": apart_from(accounts, disputed)}
    deliveries |= {} if pairs else {"disputed": disputed}
    with work.case(deliveries, together, partial(choose_leads, count=top), in_archive=True) as case:
        found = run(case, [PairsRequest()], work.progress) if pairs else run(case, [SearchRequest()], work.progress)
    if csv is not None:
        write_output(csv, to_csv(found[0].table))
    return found[0]


def case_of_leads(source: Case, result: QueryResult, count: int) -> str:
    """On the shelf, with its attribution under way. The search's other writers are its reference."""
    evidence, leads = evidence_of(source), [lead.author for lead in result.leads[:AT_ONCE]]
    [text] = [text for text in evidence.disputed if text.id == result.document]
    accounts, settings = accounts_of(evidence), evidence.settings
    writers: dict[Role, Sequence[str]] = {
        "known": leads[:count],
        "reference": [*leads[count:], *reference_for(list(accounts), leads)],
    }
    name = create_case(f"Leads for {result.file}")
    with open_case(name) as case:
        choose_parser(case, settings.parser.parser, settings.named_language, settings.parser.model)
        choose_kinds(case, settings.kinds)
        choose_encoder(case, False)  # as in the search
        choose_dialogue(case, counts_dialogue(source))
        note_search(case, len(accounts))
        for role, names in writers.items():
            take(case, source, [document for writer in names for document in accounts[writer]], role)
        take(case, source, text.documents, "disputed")
        start_answering(case, [AttributionRequest()])
    return name
