"""What an earlier method concluded in a case, and its report."""

from functools import partial

import streamlit as st

from stylotree.case.earlier import CAVEAT, TITLE, Earlier, Task, earlier_results, in_full
from stylotree.case.store import Case
from stylotree.ui import tables, text

_SHOWN_IN_WORDS = 6


def show(case: Case, task: Task) -> bool:
    """Folded away once the present method has a result of its own. True if there is an earlier conclusion."""
    earlier = earlier_results(case)
    if earlier.alterations:
        text.notice("\n".join(earlier.alterations), "problem")
    conclusions = earlier.of(task)
    if not conclusions:
        return False
    with st.expander(TITLE, expanded=not case.result_digests(task)):
        text.notice(CAVEAT, "caution")
        if len(conclusions) > _SHOWN_IN_WORDS:
            rows = [
                {"Text": c.subject, "Conclusion": c.conclusion, "Grounds": c.grounds, "Made": c.made, "Since": c.since}
                for c in conclusions
            ]
            tables.show(f"earlier {task}", rows)
        else:
            for one in conclusions:
                lines = [one.grounds, f"Made at {one.made}. {one.since}".strip()]
                text.notice("\n".join(lines), "answer", f"{one.subject}: {one.conclusion}")
        with st.container(horizontal=True):
            _report_button(earlier)
            figures, file = partial(in_full, case, task), f"earlier-{task}.json"
            st.download_button("Download all its figures (JSON)", figures, file, "application/json", on_click="ignore")
    return True


def show_report(case: Case) -> None:
    earlier = earlier_results(case)
    if earlier.alterations:
        text.notice("\n".join(earlier.alterations), "problem")
    if earlier.report:
        with st.expander(TITLE, expanded=case.basis_of("report") is None):
            text.sentence(
                f"An earlier version of Stylotree wrote a report on this case at {earlier.report.written}, by a method "
                "that has since been replaced. A new report does not replace it. It quotes the texts, so removing any "
                "text from the case erases it."
            )
            _report_button(earlier)


def _report_button(earlier: Earlier) -> None:
    if earlier.report:
        file = "stylotree-earlier-report.pdf"
        st.download_button(
            "Download the earlier report", earlier.report.pdf, file, "application/pdf", on_click="ignore"
        )
