"""Seconds for the first visit to each page of a case, and for changing each of its lists. Prints JSON.

Run it in a fresh process for each case. Drawing in the browser is not counted.
"""

import argparse
import json
import os
import time
from pathlib import Path

from streamlit.testing.v1 import AppTest

from stylotree.base.locations import app_folder
from stylotree.ui.frame import PAGES


def page_times(case, with_clicks, pages):
    os.environ["STYLOTREE_CASES"] = str(case.parent)
    app, visits, clicks = AppTest.from_file(app_folder() / "app.py", default_timeout=600), {}, {}
    app.query_params["case"] = case.stem
    app.run()

    def seconds(action):
        started = time.perf_counter()
        assert not action.run().exception
        return time.perf_counter() - started

    for page in pages:
        visits[page] = seconds(app.switch_page(PAGES[page]))
        for label in [box.label for box in app.selectbox if len(box.options) > 1 and with_clicks]:
            for box in [box for box in app.selectbox if box.label == label and len(box.options) > 1][:1]:
                clicks[f"{page}, “{label}”"] = seconds(box.select_index(1))
    return {"visits": visits, "clicks": clicks}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", type=Path)
    parser.add_argument("--clicks", action="store_true", help="also change each list")
    parser.add_argument("--pages", nargs="+", choices=PAGES, default=list(PAGES)[1:], metavar="PAGE")
    options = parser.parse_args()
    print(json.dumps(page_times(options.case, options.clicks, options.pages)))
