"""One game as the PettingZoo and Gymnasium environments play it."""

from copy import deepcopy
from typing import Any, Self

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray

from cubeline.envs import pictures, terms
from cubeline.envs.arguments import one_of, whole
from cubeline.envs.layout import Bytes, Layout
from cubeline.rules import Game, Move, Position, Rules

Observation = dict[str, Bytes]
Frame = str | NDArray[np.uint8] | None

RENDERING = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}


class Episodes:
    """The part that the two environments share. ``game`` is the one being played."""

    def __init__(
        self, game: Position | Rules | str, max_plies: int, render_mode: str | None
    ) -> None:
        one_of("render_mode", render_mode, [None, "ansi", "human", "rgb_array"])
        self.game = Game(terms.start_of(game))
        self.layout = Layout(self.game.rules)
        self.max_plies = terms.step_cap(max_plies)
        self.render_mode = render_mode

    def render(self) -> Frame:
        """The board as text (``ansi``) or pixels (``rgb_array``); ``human`` prints the text."""
        if self.render_mode == "rgb_array":
            return pictures.pixels(self.game)
        if self.render_mode == "ansi":
            return pictures.text(self.game)
        if self.render_mode is None:
            logger.warn("render() shows nothing unless the environment has a render_mode")
        self._show()
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def __copy__(self) -> Self:
        """A copy never shares its game with the original."""
        # What cannot change is shared and not copied.
        return deepcopy(self, {id(self.layout): self.layout, id(self.game): self.game.copy()})

    def _show(self) -> None:
        if self.render_mode == "human":
            print(pictures.text(self.game))

    def _observation_space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=spaces.Box(0, self.layout.high, dtype=np.int8),
            action_mask=spaces.Box(0, 1, (self.layout.actions,), np.int8),
        )

    def _observation(self, player: int) -> Observation:
        return {
            "observation": self.layout.observe(self.game, player),
            "action_mask": self.layout.mask(self.game, player),
        }

    def _move(self, action: Any) -> Move:
        """The move with this id, which may be a NumPy scalar or an array without axes."""
        if isinstance(action, np.ndarray) and action.shape == ():
            action = action.item()
        return self.game.rules.moves[whole("action", action, 0, self.layout.actions - 1)]

    def _ending(self) -> dict[str, Any]:
        """The info at the end of an episode, and until then nothing."""
        if outcome := self.game.outcome():
            return {"ending": outcome.reason, "winner": outcome.winner or 0}
        return {"ending": "truncated", "winner": 0} if self.game.ply >= self.max_plies else {}
