"""What do I hand to the court or the client?"""

from stylotree.ui import frame, widgets
from stylotree.ui.report import record, writing

with frame.case_page("Report") as case:
    widgets.tabs(case, {"The report": writing.show, "The log, export and checks": record.show})
