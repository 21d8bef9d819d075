"""The levels, the solvers and the assistant give under Pyodide what they give natively."""

import json
import runpy
from pathlib import Path

import pytest

from cubeline.site import packs, tools

SAMPLE = Path(__file__).with_name("sample.py")


def test_every_module_that_is_packed_can_be_imported(tmp_path):
    (script := tmp_path / "importing.py").write_text(
        "import cubeline, importlib, pkgutil\n"
        "for module in pkgutil.walk_packages(cubeline.__path__, 'cubeline.'):\n"
        "    print(importlib.import_module(module.name).__name__)\n"
    )
    assert "cubeline.assistant.booklets.pdf_worker" in tools.run_in_pyodide(
        script, packs.installed()
    )


@pytest.mark.thorough(but_first=True)
@pytest.mark.parametrize("extent", ["some", "all"])
def test_the_same_moves_nodes_and_answers(extent):
    printed = tools.run_in_pyodide(SAMPLE, packs.installed(), extent)
    assert json.loads(printed) == runpy.run_path(str(SAMPLE))["sample"](extent == "all")
