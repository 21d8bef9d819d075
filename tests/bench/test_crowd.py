"""The suite ``crowd`` drives a real server, so it must keep up with the API."""

from cubeline import bench
from cubeline.bench import crowd


def test_it_plays_beside_more_strangers_than_one_owner_may_have_analyses(monkeypatch):
    monkeypatch.setattr(crowd, "_VISITORS", 5)
    monkeypatch.setattr(crowd, "_GAMES", 1)
    assert [figure.ratio > 0 for figure in bench.run("crowd", quick=True)] == [True] * 4
