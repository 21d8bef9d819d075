"""The courses. ``courses.toml`` lists each game's lessons, and each lesson has a file of its name.

A lesson has one TOML table for each step, in order. A step's keys are:

- ``position`` and ``moves``, where it starts, or ``follows``, to start after the example of the
  step before; and ``reply``, an opponent's move that opens it;
- ``goal``, one of :data:`.goals.GOALS`, against which the rules judge every legal move;
- for a goal that takes a search, ``plies`` and ``answers``, which the tests prove with the solver;
- ``example``, the move that "Show me" previews, which is by default the first answer;
- ``task`` and ``lesson``: what to do and what that showed, each in ``en`` and ``fr``;
- ``help``: what to say to a move or a kind of :data:`.goals.Miss`, by default ``help.other``;
- the cells to mark: ``marked`` from the start, ``clue`` after a wrong move, and ``shown`` after a
  right one;
- ``rule``, the id of the rule that is taught, and ``ours``, if that is our ruling.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from cubeline.i18n import Phrase, Text
from cubeline.lessons.goals import GOALS, Miss
from cubeline.rules import Game, Move, Position, Rules, load

Name = Literal[
    "cage", "cage-twists", "cage-flips",
    "qubic", "qubic-forks", "qubic-chains",
    "score-four", "score-four-threats", "score-four-parity",
]  # fmt: skip

_USUAL_HELP: Mapping[Miss, Text] = {
    "loses": Text("Careful! That lets your rival make a line."),
    "draws": Text("That ends the game in a draw."),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    """A lesson in the list. The first of a game's has the game's name, and teaches its rules."""

    name: Name
    game: str
    title: Text
    blurb: Text


@dataclass(frozen=True, slots=True, kw_only=True)
class LessonStep:
    """One thing to do, and what the rules make of every way to try it."""

    id: str
    start: Position
    #: The moves from *start* that lead to it. The last is the opponent's.
    moves: tuple[Move, ...]
    goal: str
    #: How far the answers were searched for, counting the move, if they had to be.
    plies: int | None
    #: What to do, and what that has shown.
    task: Text
    lesson: Text
    #: The id of the rule that is taught, if any, and whether it is a ruling of ours.
    rule: str | None
    ours: bool
    #: The moves that meet the goal, and what to say to each other legal move.
    accepted: tuple[Move, ...]
    help: Mapping[Move, Text]
    #: For a wrong move that lets the opponent win at once, the move with which they do.
    refutations: Mapping[Move, Move]
    #: The cells that the task speaks of.
    marked: tuple[int, ...]
    #: The cells to look at after a wrong try, and the move to show on request.
    clue: tuple[int, ...]
    example: Move
    #: The cells to look at once it is done.
    shown: tuple[int, ...]

    @property
    def position(self) -> Position:
        """Where the learner moves."""
        return Game(self.start, self.moves).position


@cache
def listed() -> Mapping[Name, Lesson]:
    """Every lesson, game by game, in the order in which to take them."""
    return {
        name: Lesson(name=name, game=game, title=Phrase(it["title"]), blurb=Phrase(it["blurb"]))
        for game, course in _read("courses").items()
        for name, it in course.items()
    }


@cache
def steps(name: Name) -> tuple[LessonStep, ...]:
    """The steps of the lesson called *name*."""
    rules, made = load(listed()[name].game), list[LessonStep]()
    for id, entry in _read(name).items():
        made.append(_step(rules, id, entry, made[-1] if entry.get("follows") else None))
    return tuple(made)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


def _step(rules: Rules, id: str, entry: Mapping[str, Any], before: LessonStep | None) -> LessonStep:
    def moves_of(key: str) -> tuple[Move, ...]:
        return tuple(map(rules.parse_move, entry.get(key, "").split()))

    def cells_of(key: str) -> tuple[int, ...]:
        return tuple(map(rules.cell_names.index, entry.get(key, "").split()))

    def help_with(move: Move, miss: Miss) -> Text:
        own = entry["help"].get(move) or entry["help"].get(miss)
        return Phrase(own) if own else _USUAL_HELP.get(miss) or Phrase(entry["help"]["other"])

    if before:
        start, moves = before.start, (*before.moves, before.example, *moves_of("reply"))
    else:
        first = rules.parse_position(entry["position"]) if "position" in entry else rules
        start, moves = Game(first, moves_of("moves")).position, moves_of("reply")
    position, goal, answers = Game(start, moves).position, entry["goal"], moves_of("answers")
    misses: dict[Move, Miss] = {
        move: miss
        for move in position.legal_moves()
        if move not in answers and (miss := GOALS[goal](position, move))
    }
    legal = tuple(move for move in position.legal_moves() if move not in misses)
    return LessonStep(
        id=id,
        start=start,
        moves=moves,
        goal=goal,
        plies=entry.get("plies"),
        task=Phrase(entry["task"]),
        lesson=Phrase(entry["lesson"]),
        rule=entry.get("rule"),
        ours=entry.get("ours", False),
        accepted=position.barred_moves() if goal == "barred" else legal,
        help={move: help_with(move, miss) for move, miss in misses.items()},
        refutations={
            move: reply
            for move, miss in misses.items()
            if miss == "loses"
            for reply in position.play(move).winning_moves()[:1]
        },
        marked=cells_of("marked"),
        clue=cells_of("clue"),
        example=(moves_of("example") or answers)[0],
        shown=cells_of("shown"),
    )
