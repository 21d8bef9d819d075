"""The example learns, and its saved network plays as a bot."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from scipy.stats import binomtest

from cubeline import Game, bots

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_agent.py"


def test_the_quick_run_beats_random_and_its_untrained_self(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = runpy.run_path(str(EXAMPLE))
    with pytest.raises(FileNotFoundError, match=r"run examples/train_agent\.py first"):
        example["bot"](Game("cage"))
    done = subprocess.run(
        [sys.executable, EXAMPLE, "--quick"],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    found = re.findall(r"(\d+) wins, .* interval ([\d.]+)% to ([\d.]+)%", done.stdout)
    (_, _, untrained_high), (wins, low, high) = (map(float, row) for row in found)
    assert low > max(90, untrained_high)
    interval = binomtest(int(wins), 2000).proportion_ci(method="wilson")
    assert (low / 100, high / 100) == pytest.approx(tuple(interval), abs=0.0006)

    # The rules layer and the level `random` itself agree with the batch's verdict.
    won = 0
    for number in range(60):
        game, seat = Game("cage"), number % 2 + 1
        while not game.outcome():
            ours = game.to_move == seat
            game.play(example["bot"](game) if ours else bots.choose(game, "random", seed=number))
        won += game.outcome().winner == seat
    assert won >= 50
