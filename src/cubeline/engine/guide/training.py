"""Train the guide from nothing: ``python -m cubeline.engine.guide.training FILE``."""

import argparse
import sys
from collections.abc import Callable, Mapping
from typing import cast

import numpy as np

from cubeline import disk
from cubeline.engine import kernels
from cubeline.engine.guide import games, learning, network
from cubeline.engine.guide.features import VIEWS
from cubeline.engine.jit import Record
from cubeline.engine.solver import cage
from cubeline.errors import CubelineError
from cubeline.rules import CageRules, Position, load

ROUNDS, SEED = 500, 1
#: How many positions each game gives to a round.
_SHARES = {"cage": 11_000, "cage:undo=layer": 2_000, "cage:colours=2": 1_500, "cage:cubes=3": 1_500}
# A round learns from this many batches, which are drawn from the positions of the last few rounds.
_BATCHES, _BATCH, _REMEMBERED = 96, 512, 8
_FIRST_RATE, _LAST_RATE = 3e-3, 1e-4


def train(
    net: Record,
    starts: Mapping[Position, int],
    rounds: int,
    rng: np.random.Generator,
    report: Callable[[int, float], None],
) -> None:
    """Improve *net*. Each round plays so many positions from each of the *starts*, and learns.

    *report* is then given the round's number and its mean error.
    """
    learner, desk = learning.Learner(net), network.aligned(games.DESK)
    desk["random"] = rng.integers(1 << 63)
    memory = np.zeros((_REMEMBERED, sum(starts.values())), games.SAMPLE)
    tables = {
        start: (kernels.for_rules(start.rules)[1], cage.tables(cast(CageRules, start.rules)))
        for start in starts
    }
    for done in range(rounds):
        shares = np.split(memory[done % _REMEMBERED], np.cumsum(list(starts.values())))
        for start, samples in zip(starts, shares, strict=False):
            games.play(*tables[start], net, desk, kernels.stack(start, 3), samples)
        known = memory[: done + 1].reshape(-1)
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * done / rounds
        batches = rng.integers(len(known), size=(_BATCHES, _BATCH))
        errors = [learner.learn(known.take(b), n % VIEWS, rate) for n, b in enumerate(batches)]
        report(done + 1, float(np.mean(errors)))


def main(arguments: list[str] | None = None) -> None:
    """Train, and save the weights."""
    parser = argparse.ArgumentParser(description="Train the guide of the cage's solver.")
    parser.add_argument("file", help="where to save the weights")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args(arguments)
    if options.rounds < 1 or options.seed < 0:
        parser.error("the rounds are counted from 1, and the seed from 0")

    def report(done: int, error: float) -> None:
        print(f"round {done} of {options.rounds}: error {error:.2f}", file=sys.stderr)

    try:
        disk.check_savable(options.file)
        rng = np.random.default_rng(options.seed)
        net = learning.untrained(rng)
        starts = {load(game).start(): share for game, share in _SHARES.items()}
        train(net, starts, options.rounds, rng, report)
        disk.save_with(options.file, lambda file: np.save(file, net["weights"].astype("<f2")))
    except CubelineError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
