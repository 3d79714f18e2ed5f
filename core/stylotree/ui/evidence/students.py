"""Before a class is screened: the students whose submissions meet no earlier work."""

from stylotree.case.store import Case
from stylotree.questions.evidence import Evidence
from stylotree.ui import frame, text
from stylotree.workflow.people import take_matches
from stylotree.workflow.students import Unmet


def show(case: Case, evidence: Evidence, busy: bool) -> None:
    if not evidence.candidates:
        return
    unmet = Unmet.among([*evidence.documents("known"), *evidence.documents("claimed")])
    if unmet.matches:
        text.notice(f"{unmet.proposal} Until they are matched, what they handed in cannot be weighed.", "caution")
        frame.button("Match these names", take_matches, case, unmet.matches, disabled=busy)
    if unmet.others:
        text.notice(f"{unmet.warning} Add some, or merge the names on the Evidence page's People tab.", "caution")
