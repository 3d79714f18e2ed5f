"""Which of these accounts are one person?"""

from stylotree.case.answers import Answer, evidence_of
from stylotree.questions.search.collection import Collection
from stylotree.questions.search.request import PairsRequest
from stylotree.ui import frame, tables, text
from stylotree.ui.search import leads

with frame.case_page("Linked accounts") as case:
    busy, evidence = frame.show_job(case, PairsRequest.question), evidence_of(case)
    answer = Answer(case, evidence, PairsRequest())
    leads.current(answer, busy, "Compare every two known writers, and list the pairs that write most alike.")
    found = answer.result
    assert found is not None
    text.notice(found.reason, "answer", found.conclusion)
    clicked = leads.choose("pairs", [(pair.title, pair) for pair in found.pairs], found.rows, "pairs of strangers")
    tables.download("pairs", found.table)
    text.sentence(found.reliability)
    leads.limits()
    (known, questioned), collection = found.pairs[clicked or 0].authors, Collection.again(evidence, found.parser)
    leads.side_by_side(collection, questioned, collection.accounts[questioned], known)
