"""Did one person write these two texts, and how strong is the evidence?"""

import streamlit as st

from stylotree.base.phrases import counted, listed
from stylotree.ui import earlier, frame, pair_form, pair_result, text, uploads, widgets
from stylotree.workflow.jobs import start_job
from stylotree.workflow.verification import current_results, pairs_of, withdraw_request

with frame.case_page("Verification") as case:
    uploads.show_receipt()
    results = current_results(case)
    done = {request: result for request, result in results.items() if result}
    earlier.show(case, "verification")
    with st.container():
        busy = frame.show_job(case, "verification")
        if not results:
            text.notice("Choose two sides, to weigh whether one person wrote both.")
        elif len(done) < len(results) and not busy:
            waiting = counted(len(results) - len(done), "pair")
            text.notice(f"Not judged with the present texts, settings and model: {waiting}.", "caution")
            frame.button("Judge again", start_job, case, "verification", type="primary")

    if done and not busy:
        newest = st.session_state.get("newest pair")
        requests = sorted(done, key=lambda request: request == newest)[::-1]
        labels = [f"{request.name} against {listed(done[request].known, 2)}" for request in requests]
        request = requests[widgets.pick("Pair", labels) if len(requests) > 1 else 0]
        pair_result.conclusion(done[request])

    with st.expander("Compare another pair" if results else "Compare two sides", expanded=not results):
        pair_form.new_pair(case, busy)
    with st.expander("Other writers: the kind of writing, and reference texts"):
        used = done[request].alternative if done and not busy else None
        pair_form.kind_of_writing(case, busy, used.title if used and not used.is_chosen else None)
        pair_form.reference(case, busy)
    with st.expander("Model"):
        pair_form.model(case, busy)

    if done and not busy:
        pair_result.reasons(case, pairs_of(case, [request])[0], done[request])
        frame.button("Withdraw this pair from the case", withdraw_request, case, request)
