import pytest

from cubeline import load
from cubeline.bench.house import Tally, compared, play


def test_a_seat_is_judged_on_its_share_of_the_wins_and_not_of_the_games():
    tally = Tally.of([1, 1, 1, 2, 2, 3, 3, 3, None, None], players=4)
    assert (tally.wins, tally.draws, tally.gap) == ((3, 2, 3, 0), 20, 25)


@pytest.mark.parametrize(
    ("wins", "holds"),
    [
        ((30, 30, 30), [True, True]),
        ((24, 24, 24), [False, True]),
        ((34, 34, 22), [True, False]),
        ((0, 0, 0), [False, None]),
    ],
)
@pytest.mark.parametrize("published", [(20, 1, 1), (30, 30, 31)])
def test_the_targets_are_the_same_whatever_the_baseline(wins, holds, published):
    figures = compared("three", load("cage:players=3"), Tally(100, wins), Tally(100, published))
    assert [figure.holds for figure in figures] == holds


def test_nobody_wins_with_two_cubes():
    assert play(load("cage:players=4,cubes=2"), "child", 3) == Tally(3, (0, 0, 0, 0))
