"""A game together with its players, its notes and what has been taken back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, Self, TypedDict, get_args

from cubeline.errors import CubelineError
from cubeline.records import MAX_MOVES, Record
from cubeline.rules import CageRules, Game, Move, load
from cubeline.rules.base import game_over
from cubeline.rules.outcome import OffBoard
from cubeline.storage import seats as seating
from cubeline.storage.seats import DEFAULT_LEVEL, Seat
from cubeline.text import Text


class Undone(TypedDict):
    """What one undo took back: moves with their comments, or an ending off the board."""

    moves: list[str]
    comments: list[str | None]
    ending: str | None
    winner: int | None


@dataclass(slots=True)
class Sitting:
    """Everything needed to go on with a game, in the terminal or the browser."""

    game: Game
    seats: list[Seat]
    #: For a grid game, each seat's colour.
    colours: str
    #: The tags and comments that the record came with.
    tags: dict[str, str] = field(default_factory=dict)
    comments: dict[int, str] = field(default_factory=dict)
    #: What can be redone, the next last.
    undone: list[Undone] = field(default_factory=list)

    @classmethod
    def begin(cls, game: Game, seats: Sequence[Seat], colours: Sequence[str] | None = None) -> Self:
        """A sitting that starts today."""
        if len(seats) != game.rules.players:
            raise CubelineError(
                Text(
                    "{game} has {players} players, but {given} seats are given",
                    game=game.rules.name,
                    players=game.rules.players,
                    given=len(seats),
                )
            )
        chosen = seating.check_colours(colours, game.rules)
        return cls(game, list(seats), chosen, {"Date": date.today().isoformat()})

    @classmethod
    def from_record(cls, record: Record) -> Self:
        """The sitting that *record* describes."""
        game, tags = record.game, dict(record.tags)
        if record.error:
            raise record.error
        assert game is not None
        seats, colours = seating.read_seats(tags, game), seating.read_colours(tags, game.rules)
        return cls(game, seats, colours, tags, dict(record.comments))

    def record(self) -> Record:
        """The record from which :meth:`from_record` restores all but :attr:`undone`."""
        tags = dict(self.tags)
        seating.write_seats(tags, self.seats)
        seating.write_colours(tags, self.colours, self.game.rules)
        return Record(self.game, tags, self.comments)

    @property
    def people(self) -> list[int]:
        """The players who are not computers."""
        return [player for player, seat in enumerate(self.seats, start=1) if not seat.level]

    @property
    def level_to_move(self) -> str | None:
        """The level of the computer whose turn it is, or ``None`` if it is a person's."""
        return self.seats[self.game.to_move - 1].level

    def check_going_on(self) -> None:
        """Refuse if no more moves can be played."""
        if outcome := self.game.outcome():
            raise CubelineError(game_over(outcome).reason)
        check_length(self.game)

    def play(self, move: Move | str) -> Move:
        """Play *move* for whoever is to move."""
        check_length(self.game)
        move = self.game.play(move)
        self.undone.clear()
        return move

    def agree_draw(self) -> None:
        """End the game in a draw. Computers always agree."""
        self.game.agree_draw()
        self.undone.clear()

    def resign(self, player: int) -> None:
        """A person gives up. With three or more players, a computer takes the seat over."""
        if 1 <= player <= len(self.seats) and player not in self.people:
            raise CubelineError(Text("player {n} is a computer, and does not resign", n=player))
        self.game.resign(player)
        self.undone.clear()
        if not self.game.outcome():
            self.seats[player - 1] = replace(self.seats[player - 1], level=DEFAULT_LEVEL)

    def last_turn(self, players: Sequence[int]) -> int | None:
        """How many moves came before the latest one by any of *players*, if they have made one."""
        game = self.game
        for back in range(1, min(game.ply, len(self.seats)) + 1):
            if (game.to_move - 1 - back) % len(self.seats) + 1 in players:
                return game.ply - back
        return None

    @property
    def can_undo(self) -> bool:
        """Whether :meth:`undo` has anything to take back."""
        return self._ended_off_board() or self._undo_point() is not None

    def undo(self) -> None:
        """Take back an ending off the board, or else go back to a person's previous turn."""
        if (outcome := self.game.outcome()) and self._ended_off_board():
            self.game.undo()
            self.undone.append(
                Undone(moves=[], comments=[], ending=outcome.reason, winner=outcome.winner)
            )
        elif (ply := self._undo_point()) is not None:
            self.take_back(ply)
        else:
            raise CubelineError(Text("there is no move of yours to take back"))

    def take_back(self, ply: int) -> None:
        """Keep only the first *ply* moves. :meth:`redo` restores the others."""
        moves = [str(move) for move in self.game.moves[ply:]]
        comments = [self.comments.pop(ply + n + 1, None) for n in range(len(moves))]
        while self.game.ply > ply:
            self.game.undo()
        self.undone.append(Undone(moves=moves, comments=comments, ending=None, winner=None))

    def redo(self) -> None:
        """Restore what the last undo took back."""
        if not self.undone:
            raise CubelineError(Text("there is nothing to redo"))
        game, undone = self.game, self.undone.pop()
        for move, comment in zip(undone["moves"], undone["comments"], strict=True):
            game.play(move)
            if comment is not None:
                self.comments[game.ply] = comment
        if undone["ending"] == "agreed":
            game.agree_draw()
        elif undone["ending"]:
            leave = {"resigned": game.resign, "time": game.time_out, "forfeit": game.forfeit}
            leave[undone["ending"]](2 if undone["winner"] == 1 else 1)

    def rematch(self) -> Self:
        """A new game in which everyone moves up a seat, with their colours and handicap.

        A game from a set position starts there again, so its pieces stay with their seats.
        """
        rules, start, seats = self.game.rules, self.game.start, self._first_seats()
        if isinstance(rules, CageRules) and start == rules.start():
            sets, cubes = rules.sets, rules.cubes
            moved_up = replace(rules, sets=sets[1:] + sets[:1], cubes=cubes[1:] + cubes[:1])
            start = load(moved_up.name).start()  # games that are loaded by name share their tables
        return self.begin(Game(start), seats[1:] + seats[:1], self.colours[1:] + self.colours[:1])

    def score(self) -> tuple[str, Literal["win", "draw", "loss"]] | None:
        """The level and the result, if one person has finished a game against that level alone."""
        outcome, levels = self.game.outcome(), [seat.level for seat in self._first_seats()]
        against = {level for level in levels if level}
        if outcome is None or levels.count(None) != 1 or len(against) != 1:
            return None
        if self.game.taken_over or outcome.winner not in (None, levels.index(None) + 1):
            return against.pop(), "loss"
        if "StandIn" in self.tags:  # a computer made some of the person's moves
            return None
        return against.pop(), "win" if outcome.winner else "draw"

    def _first_seats(self) -> list[Seat]:
        """The seats as they were before a computer took any over."""
        return [
            Seat(seat.name) if player in self.game.taken_over else seat
            for player, seat in enumerate(self.seats, start=1)
        ]

    def _undo_point(self) -> int | None:
        return self.last_turn(self.people or range(1, len(self.seats) + 1))

    def _ended_off_board(self) -> bool:
        outcome = self.game.outcome()
        return outcome is not None and outcome.reason in get_args(OffBoard)


def check_length(game: Game) -> None:
    """Refuse if no record could hold another move."""
    if game.ply >= MAX_MOVES:
        raise CubelineError(Text("a game has at most {limit:,} moves", limit=MAX_MOVES))
