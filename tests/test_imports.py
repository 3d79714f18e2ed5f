import subprocess
import sys

PROGRAM = """
import pkgutil, sys
from importlib import import_module
import stylotree
for module in pkgutil.walk_packages(stylotree.__path__, "stylotree."):
    if module.name.split(".")[1] in ("cli", "workflow", "ui") and module.name != "stylotree.workflow.training":
        import_module(module.name)
stylotree.attribute("known", "disputed", parser="none", report="report.pdf")
print([name for name in sys.modules if name.startswith("stylotree.training.")])
"""


def test_casework_never_imports_training(evidence):
    assert subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=evidence, text=True).splitlines()[-1] == "[]"
