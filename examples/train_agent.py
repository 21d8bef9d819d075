"""Train a small network to play the Tick Cage by self-play, with NumPy alone.

    python examples/train_agent.py            # trains, plays `random`, and saves cage-agent.npz
    cubeline match cage examples/train_agent.py:bot random --games 200 --seed 1

It is Q-learning for two players: a move is worth its reward if it ends the game, and otherwise
minus the worth of the opponent's best reply. One network plays both seats.
"""

import argparse
import time
from functools import cache
from math import sqrt
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import cubeline
from cubeline.envs import Batch, Layout, Symmetries

Array = NDArray[Any]

GAME, SAVED = "cage", Path("cage-agent.npz")
GAMES_AT_ONCE, HIDDEN, RATE, DISCOUNT = 512, 192, 2e-3, 0.95
LAYOUT = Layout(GAME)
#: By seat, the network's output for each action id, so that "my first colour" is one output.
OUTPUTS = np.argsort([LAYOUT.own_actions(player) for player in (1, 2)])
SCALE = 1 / LAYOUT.high.astype(np.float32)


class Network:
    """Two hidden layers, from observations to the worth of each action, trained with Adam."""

    def __init__(self, weights: list[Array]) -> None:
        self.weights, self.updates = weights, 0
        self.means = [np.zeros_like(array) for array in weights]
        self.squares = [np.zeros_like(array) for array in weights]

    def layers(self, observations: Array) -> list[Array]:
        first, first_bias, second, second_bias, last, last_bias = self.weights
        inputs = observations * SCALE
        one = np.maximum(inputs @ first + first_bias, 0)
        two = np.maximum(one @ second + second_bias, 0)
        # The last output is the position's own worth, to which each action's is added.
        outputs = two @ last + last_bias
        return [inputs, one, two, outputs + outputs[:, -1:]]

    def worths(self, observations: Array, masks: Array, to_move: Array) -> Array:
        """The worth of each action id, with illegal ones below any other."""
        worths = np.take_along_axis(self.layers(observations)[-1], OUTPUTS[to_move - 1], axis=1)
        return np.where(masks, worths, -9)

    def learn(self, observations: Array, outputs: Array, targets: Array, rate: float) -> None:
        """One step against the squared error of one output in each row."""
        *layers, worths = self.layers(observations)
        error, rows = np.zeros_like(worths), np.arange(len(worths))
        error[rows, outputs] = error[:, -1] = (worths[rows, outputs] - targets) / len(rows)
        slopes: list[Array] = []
        for layer, matrix in zip(layers[::-1], self.weights[-2::-2], strict=True):
            slopes = [layer.T @ error, error.sum(axis=0), *slopes]
            if layer is not layers[0]:
                error = (error @ matrix.T) * (layer > 0)
        self.updates += 1
        rate *= sqrt(1 - 0.99**self.updates) / (1 - 0.9**self.updates)
        for array, slope, mean, square in zip(
            self.weights, slopes, self.means, self.squares, strict=True
        ):
            slope += 1e-12  # keeps an idle unit's averages from becoming slow subnormal numbers
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)


def untrained(rng: np.random.Generator) -> Network:
    weights = []
    for inputs, outputs in (LAYOUT.size, HIDDEN), (HIDDEN, HIDDEN), (HIDDEN, LAYOUT.actions + 1):
        weights += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
    weights[-2] *= 0.1
    return Network([array.astype(np.float32) for array in weights])


def train(updates: int, seed: int) -> Network:
    rng, symmetries = np.random.default_rng(seed), Symmetries(GAME)
    network, batch = untrained(rng), Batch(GAME, GAMES_AT_ONCE, seed=seed)
    now, games = batch.reset(), np.arange(batch.size)
    worths = network.worths(now.observations, now.masks, now.to_move)
    # Each seat of each game has its own share of random moves, so that all sorts of play are met.
    exploration = rng.uniform(0, 1, (batch.size, 2)) ** 2
    for update in range(updates):
        exploring = rng.random(batch.size) < exploration[games, now.to_move - 1]
        actions = np.where(exploring, batch.random_actions(), worths.argmax(axis=1))
        after = batch.step(actions)
        worths = network.worths(after.observations, after.masks, after.to_move)
        # A game cut off at a thousand plies is rare enough to count as a draw.
        ended, seats = after.terminated | after.truncated, now.to_move - 1
        targets = np.where(ended, after.rewards[games, seats], -DISCOUNT * worths.max(axis=1))
        # Each move is learnt in one of its 288 forms: turned, mirrored and recoloured.
        which = rng.integers(len(symmetries), size=batch.size)
        seen = symmetries.observations(now.observations, which)
        outputs = OUTPUTS[seats, symmetries.actions(actions, which)]
        network.learn(seen, outputs, targets, RATE * (1 - update / updates))
        now = after
    return network


def against_random(network: Network, games: int, seed: int) -> Array:
    """The network's reward in each game. It has the first seat in half of them."""
    batch, seats = Batch(GAME, games, seed=seed), np.arange(games) % 2 + 1
    now, results, playing = batch.reset(), np.zeros(games), np.ones(games, bool)
    while playing.any():  # each game counts once: restarts would favour short games
        best = network.worths(now.observations, now.masks, now.to_move).argmax(axis=1)
        now = batch.step(np.where(now.to_move == seats, best, batch.random_actions()))
        results += playing * now.rewards[np.arange(games), seats - 1]
        playing &= ~(now.terminated | now.truncated)
    return results


def wilson(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    """The 95% interval for a share."""
    half = z * sqrt(wins * (games - wins) / games + z * z / 4)
    return (wins + z * z / 2 - half) / (games + z * z), (wins + z * z / 2 + half) / (games + z * z)


@cache
def saved() -> Network:
    if not SAVED.exists():
        raise FileNotFoundError(f"there is no {SAVED} here: run examples/train_agent.py first")
    with np.load(SAVED) as arrays:
        return Network(list(arrays.values()))


def bot(game: cubeline.Game) -> str:
    """The saved network's move, for ``cubeline match``."""
    seen, mask = LAYOUT.observe(game)[None], LAYOUT.mask(game)[None]
    return game.rules.moves[int(saved().worths(seen, mask, np.array([game.to_move])).argmax())]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a Tick Cage agent by self-play.")
    parser.add_argument("--quick", action="store_true", help="train for a few seconds only")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    updates, games = 500 if options.quick else 12_000, 2000

    def report(name: str, network: Network) -> None:
        results = against_random(network, games, options.seed + 1)
        wins, draws, losses = (int(np.sum(results == reward)) for reward in (1, 0, -1))
        low, high = wilson(wins, games)
        print(
            f"{name} against random: {wins} wins, {draws} draws, {losses} losses; "
            f"wins {wins / games:.1%} (95% interval {low:.1%} to {high:.1%})",
            flush=True,
        )

    report("Untrained", untrained(np.random.default_rng(options.seed)))
    print(f"Training on {updates * GAMES_AT_ONCE:,} moves...", flush=True)
    started = time.process_time()
    network = train(updates, options.seed)
    np.savez(SAVED, *network.weights)
    print(f"Saved {SAVED} after {time.process_time() - started:.0f} s of processor time")
    report("Trained", network)


if __name__ == "__main__":
    main()
