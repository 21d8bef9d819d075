import math
from itertools import pairwise

import pytest

from cubeline.bench import ladder


def steps(strength):
    """What endless matches would show, if *strength* gave a skill's log odds."""
    return [
        ladder.Step(low, high, 1 / (1 + math.exp(strength(low) - strength(high))), 10_000)
        for low, high in pairwise(n / 2 for n in range(45))
    ]


def test_the_skills_are_spaced_by_strength():
    skills = ladder.even_skills(steps(lambda skill: skill + min(skill, 11)), 0, 22)
    assert skills == pytest.approx([1.5 * n for n in range(8)] + [13, 16, 19, 22], abs=0.1)


def test_where_strength_runs_out_only_the_last_steps_are_short():
    skills = ladder.even_skills(steps(lambda skill: min(skill, 7)), 0, 22)
    assert all(0.75 < high - low < 0.85 for low, high in pairwise(skills[:8]))
    assert all(low < high for low, high in pairwise(skills))


def test_a_share_of_the_points_is_a_lead_in_elo():
    """Elo's own table has 76% for a lead of 200."""
    assert ladder.elo(0.76, 10**6) == pytest.approx(200, abs=1)
    assert ladder.elo(0.5, 10) == 0
    assert ladder.elo(1, 10) == pytest.approx(-ladder.elo(0, 10))


def test_a_step_is_judged_by_the_nearer_end_of_its_range():
    too_long = ladder.figure("qubic", "level-6", "level-1", 20)
    backwards = ladder.figure("qubic", "level-1", "level-6", 20)
    assert (too_long.at_most, too_long.holds) == (True, False)
    assert (backwards.at_most, backwards.holds) == (False, False)
