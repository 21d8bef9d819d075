"""What every test can count on."""

from pathlib import Path

import pytest
from hypothesis import settings

# The same examples on every run, and no failure for being slow on a busy machine.
settings.register_profile("cubeline", deadline=None, derandomize=True)
settings.load_profile("cubeline")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run what thorough.txt lists too")


def pytest_collection_modifyitems(config, items):
    """Leave out the slow tests that ``thorough.txt`` lists, unless files or tests are named."""
    if config.getoption("--thorough") or config.args_source == config.ArgsSource.ARGS:
        return
    lines = Path(__file__).with_name("thorough.txt").read_text().splitlines()
    left_out = []
    for name, *all_but_first in (line.split() for line in lines if line and line[0] != "#"):
        cases = [item for item in items if item.nodeid.partition("[")[0] == f"tests/{name}"]
        left_out += cases[len(all_but_first) :]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture(autouse=True)
def data_dir(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Keep tests, and the processes they start, off the user's own games and settings."""
    folder = tmp_path / "cubeline-data"
    monkeypatch.setenv("CUBELINE_DATA", str(folder))
    for name in ("CUBELINE_COMMAND", "FORCE_COLOR", "NO_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    return folder
