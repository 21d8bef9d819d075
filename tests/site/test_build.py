"""Writing the site into a folder. The browser tests use what is written."""

import re

import pytest

from cubeline.errors import CubelineError
from cubeline.site import build


@pytest.fixture
def write(monkeypatch):
    """Build with made-up packs."""
    monkeypatch.setattr(build.packs, "licences", str)

    def write(folder, **packs):
        monkeypatch.setattr(build, "compressed_packs", lambda _: packs)
        return build.build(folder, print)

    return write


def held(folder):
    return {p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file()}


def test_a_site_replaces_an_earlier_one_and_leaves_other_files(write, tmp_path):
    folder = tmp_path / "new" / "my site"
    first = write(folder, core=b"1")
    (folder / "CNAME").write_text("example.org")
    second = write(folder, core=b"2")
    assert len(first.keys() - second.keys()) == 1
    assert held(folder) == {*second, "CNAME"}


def test_every_address_in_the_page_is_a_file_beside_it(write, tmp_path):
    files = write(tmp_path / "site", core=b"1")
    text = (files["index.html"] + files["manifest.webmanifest"]).decode()
    named = re.findall(r'(?:href=|src=|"src": |"path": )"(?:\./)?(.*?)"', text)
    assert len(named) > 8
    assert set(named) <= files.keys()


@pytest.mark.parametrize("listing", [None, "", "[]", '{"files": 1}'])
def test_a_folder_of_other_files_is_refused(write, tmp_path, listing):
    (tmp_path / "index.html").write_text("mine")
    if listing is not None:
        (tmp_path / build.LISTING).write_text(listing)
    with pytest.raises(CubelineError, match="holds other files"):
        write(tmp_path)
    with pytest.raises(CubelineError, match="is a file"):
        write(tmp_path / "index.html")
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_listing_deletes_nothing_outside_its_folder(write, tmp_path):
    (folder := tmp_path / "site").mkdir()
    (tmp_path / "mine").touch()
    (folder / build.LISTING).write_text('{"version": 1, "files": ["../mine"]}')
    write(folder)
    assert (tmp_path / "mine").exists()
