"""``python -m cubeline.engine.training WHAT FILE``: make a table of weights from nothing."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from cubeline.engine.network import shipped
from cubeline.engine.training import nnue, policy, qubic_solver, value_net
from cubeline.errors import CubelineError
from cubeline.rules import load

#: The tables other than the playing networks: how each is made, and in how many rounds.
_TABLES = {
    "value-net": (value_net.trained, value_net.ROUNDS),
    "qubic-solver": (qubic_solver.trained, qubic_solver.ROUNDS),
    "policy": (policy.trained, policy.ROUNDS),
}


def main(arguments: list[str] | None = None) -> None:
    """With no options, it makes the weights that are shipped."""
    parser = argparse.ArgumentParser("python -m cubeline.engine.training", description=main.__doc__)
    tables = ", ".join(_TABLES)
    parser.add_argument("what", help=f"a game for two, for its playing network; or one of {tables}")
    parser.add_argument("file", type=Path, help="where the weights go")
    parser.add_argument("--rounds", type=int, help="of self-play and learning")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--linear", action="store_true", help="leave the value to a linear sum")
    given = parser.parse_args(arguments)
    if (given.rounds is not None and given.rounds < 1) or given.seed < 0:
        parser.error("--rounds is at least 1, and --seed at least 0")
    if given.linear and given.what in _TABLES:
        parser.error("--linear is for a game's playing network")
    rng = np.random.default_rng(given.seed)
    try:
        with given.file.open("ab"):  # find out now, and not after the training
            pass
        if given.what in _TABLES:
            trained, usual = _TABLES[given.what]
            rounds = given.rounds or usual
            with threadpool_limits(1):  # how BLAS shares out a product can change its rounding
                weights = trained(rounds, rng, _reporter(rounds))
            with given.file.open("wb") as file:
                np.save(file, weights)
        else:
            rules = load(given.what)
            rounds = given.rounds or nnue.rounds_for(rules)
            weights = nnue.trained(rules, rounds, rng, _reporter(rounds), linear=given.linear)
            shipped.write(given.file, weights)
    except (CubelineError, OSError) as error:
        parser.error(str(error))


def _reporter(rounds: int) -> Callable[[int, float], None]:
    def report(done: int, error: float) -> None:
        if done % 10 == 0 or done == rounds:
            print(f"round {done} of {rounds}: error {error:.4f}", file=sys.stderr)

    return report


if __name__ == "__main__":
    main()
