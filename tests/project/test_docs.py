"""The examples in the README and the docs do what they show."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Other pages give commands that measure, and so take minutes.
SHELL_PAGES = [ROOT / "README.md", ROOT / "docs" / "cli.md", ROOT / "docs" / "solver.md"]
# "./run test" is what runs this file, and a server never returns: test_install.py starts one.
NOT_RUN = re.compile(r"(\./run|\bcubeline)( +(test|serve)\b| *(#|$))")


def shell_examples():
    """Each command of an ``sh`` block, and each of a ``console`` block with its output."""
    for page in SHELL_PAGES:
        blocks = re.findall(r"(?ms)^```(sh|console)\n(.*?)^```", page.read_text("utf-8"))
        for kind, block in blocks:
            if kind == "console":
                yield from re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", block)
            else:
                yield from ((line, None) for line in block.splitlines() if not NOT_RUN.search(line))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"(?m)^ *```.*$", "", page.read_text("utf-8"))  # a fence is not output
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("command", "shown"), [pytest.param(*pair, id=pair[0][:50]) for pair in shell_examples()]
)
def test_shell_examples(command, shown, tmp_path):
    for name in ("run", "cubeline"):
        script = tmp_path / name
        script.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m cubeline "$@"\n')
        script.chmod(0o755)
    done = subprocess.run(
        command,
        shell=True,
        cwd=tmp_path,
        env={**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}", "PYTHONUTF8": "1"},
        input="",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == (2 if shown and shown.startswith("error:") else 0), done.stdout
    if shown:
        matches = doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS)
        assert matches, done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
