"""Expected values are from Glickman's "Example of the Glicko-2 system", which rounds as it goes."""

import pytest

from cubeline.glicko import Rating, updated


def test_the_worked_example():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = updated(Rating(1500, 200, 0.06), results)
    assert after.rating == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_period_without_games_only_widens_the_deviation():
    widened = (200**2 + (0.06 * 173.7178) ** 2) ** 0.5
    assert updated(Rating(1700, 200, 0.06), []) == pytest.approx((1700, widened, 0.06))


def test_upsets_raise_the_volatility():
    after = updated(Rating(1500, 50, 0.06), [(Rating(2300, 30), 1)] * 5)
    assert after.rating > 1500 and after.volatility > 0.06


def test_three_wins_in_four_settle_where_the_logistic_curve_puts_them():
    rating = Rating()
    for _ in range(100):
        rating = updated(rating, [(Rating(1000, 0), score) for score in (1, 1, 1, 0)])
    assert rating.rating == pytest.approx(1191, abs=2)  # 400 × log10(3) above the opponent


def test_long_runs_of_upsets_leave_a_rating_between_the_opponents():
    rating = Rating()
    for run in range(100):
        for _ in range(50):
            rating = updated(rating, [(Rating(0), 0) if run % 2 else (Rating(5000), 1)])
    assert -2000 < rating.rating < 7000 and rating.deviation <= 350
