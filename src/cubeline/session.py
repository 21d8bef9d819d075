"""A game as people play it: the moves, who sits where, the notes, and what can be redone.

:class:`~cubeline.rules.Game` knows only the moves. :class:`GameSession` adds the rest, and turns
it into a record and back, so the first half of this file is how a record's tags describe seats.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, NotRequired, Self, TypedDict, get_args

from cubeline.bots.levels import ALL_LEVELS
from cubeline.errors import CubelineError
from cubeline.i18n import PlayerNumber, Text
from cubeline.records import MAX_MOVES, Record, Variation
from cubeline.records.variations import Annotations, join_comments
from cubeline.rules import CageRules, Game, Move, Rules, load
from cubeline.rules.base import check_going_on
from cubeline.rules.game import end_off_board
from cubeline.rules.outcome import Departure, Leaving, OffBoard
from cubeline.rules.wording import COLOURS as COLOURS
from cubeline.rules.wording import Names

HUMAN = "human"
#: The level that takes a seat over, or fills one that nobody has spoken for.
DEFAULT_LEVEL = "strong"

_COMPUTERS = {f"cubeline {level}": level for level in ALL_LEVELS}


@dataclass(frozen=True, slots=True)
class Seat:
    """Who sat down: a computer's *level*, or ``None`` for a person. The *name* may be empty."""

    name: str = ""
    level: str | None = None

    @property
    def kind(self) -> str:
        """``human``, or the level."""
        return self.level or HUMAN


@dataclass(frozen=True, slots=True)
class Player:
    """A seat with what has become of it. Every screen and list says who played from this."""

    number: int
    name: str = ""
    #: Set only for a computer's own seat.
    level: str | None = None
    #: How and when the person left the game for good, if they did.
    left: Departure | None = None
    #: Whether a computer made some of the person's moves while they were away from a room.
    helped: bool = False

    @property
    def level_now(self) -> str | None:
        """The level that makes this seat's moves, or ``None`` while a person does."""
        return DEFAULT_LEVEL if self.left else self.level

    @property
    def kind(self) -> str:
        """``human``, or the level that makes this seat's moves."""
        return self.level_now or HUMAN


def read_players(seats: Sequence[Seat], game: Game, tags: Mapping[str, str]) -> list[Player]:
    """The account of *seats* in *game*. The tag ``StandIn`` lists those who were helped."""
    left = {departure.player: departure for departure in game.departures}
    helped = tags.get("StandIn", "").split()
    return [
        Player(n, seat.name, None if n in left else seat.level, left.get(n), str(n) in helped)
        for n, seat in enumerate(seats, start=1)
    ]


def read_seats(tags: Mapping[str, str], game: Game) -> list[Seat]:
    """The seats by the ``Seats`` tag, or else by the names: ``cubeline LEVEL`` is a computer."""
    kinds = tags.get("Seats", "").lower().replace(",", " ").split()
    is_stated = len(kinds) == game.rules.players and set(kinds) <= {HUMAN, *ALL_LEVELS}
    seats = []
    for player in range(1, game.rules.players + 1):
        name = tags.get(f"Player{player}", "")
        named = _COMPUTERS.get(" ".join(name.lower().split()))
        kind = kinds[player - 1] if is_stated else named
        level = None if kind == HUMAN else kind
        if level and named:
            name = ""
        seats.append(Seat(name, level))
    return _as_sat_down(seats, game)


def _as_sat_down(seats: Sequence[Seat], game: Game) -> list[Seat]:
    """Only a person leaves a game, even if *seats* name the computer that took over."""
    return [Seat(s.name) if n in game.taken_over else s for n, s in enumerate(seats, start=1)]


def write_seats(tags: dict[str, str], seats: Sequence[Seat]) -> None:
    """Set the tags from which :func:`read_seats` gives *seats* back."""
    for player, seat in enumerate(seats, start=1):
        if seat.name or seat.level:
            tags[f"Player{player}"] = seat.name or f"cubeline {seat.level}"
        else:
            tags.pop(f"Player{player}", None)
    tags["Seats"] = ",".join(seat.kind for seat in seats)


def check_colours(colours: Sequence[str] | None, rules: Rules) -> str:
    """A grid game's colours, a letter a seat. The cage's are in its rules, so it has none."""
    if rules.family == "cage":
        if colours:
            raise CubelineError(Text("the cage's colours are chosen with its option sets"))
        return ""
    if colours is None:
        return COLOURS[: rules.players]
    if not len(colours) == len(set(colours) & set(COLOURS)) == rules.players:
        raise CubelineError(
            Text("each of the {players} players needs a different colour", players=rules.players)
        )
    return "".join(colours)


def read_colours(tags: Mapping[str, str], rules: Rules) -> str:
    """The colours in the ``Colours`` tag, or else the usual ones."""
    try:
        return check_colours(tags.get("Colours", "").lower().replace(",", " ").split(), rules)
    except CubelineError:
        return check_colours(None, rules)


def write_colours(tags: dict[str, str], colours: str, rules: Rules) -> None:
    """Set the tag from which :func:`read_colours` gives *colours* back."""
    if colours != read_colours(tags, rules):
        tags["Colours"] = ",".join(colours)


#: The terminal's tags for a computer that thought for other than its level's usual time.
_BUDGET_TAGS = ("TimeMs", "Nodes")
#: The id of each seat's profile.
PROFILES_TAG = "CubelineProfiles"
#: The tags that an export adds to each game. They describe the export, and are not kept.
EXPORT_TAGS = ("CubelineId", "CubelineSaved", "CubelineCheck")


#: Why a game is not rated: the help that was had, how it was set up, or how it ended. What
#: happened ``elsewhere``, or before there were ratings, is not known.
Unrated = Literal[
    "hint", "advice", "warning", "analysis", "undo",
    "position", "rules", "level", "guest", "elsewhere", "agreed", "unplayed",
]  # fmt: skip


class Undone(TypedDict):
    """What one undo took back: moves, or an ending off the board."""

    moves: list[str]
    #: Only earlier versions stored any. Moves that have notes now stay, as a side line.
    comments: list[str | None]
    ending: str | None
    winner: int | None
    #: The player who had left just before those moves, and the reason.
    left: NotRequired[tuple[int, Leaving | None]]


@dataclass(slots=True)
class GameSession:
    """Everything needed to go on with a game, in the terminal or the browser."""

    game: Game
    #: Who sat down. For who is playing now, see :attr:`players`.
    seats: list[Seat]
    #: For a grid game, each seat's colour.
    colours: str
    #: The tags and comments that the record came with.
    tags: dict[str, str] = field(default_factory=dict)
    comments: dict[int, str] = field(default_factory=dict)
    #: What can be redone, the next last.
    undone: list[Undone] = field(default_factory=list)
    #: How many of the moves came with the game, as from a link or a file, and were not played here.
    given: int = 0
    #: ``None`` while the game is being played for a rating.
    unrated: Unrated | None = "elsewhere"
    #: The side lines, which keep their places as the game goes on or back.
    variations: tuple[Variation, ...] = ()

    @classmethod
    def begin(cls, game: Game, seats: Sequence[Seat], colours: Sequence[str] | None = None) -> Self:
        """A session that starts today."""
        if len(seats) != game.rules.players:
            raise CubelineError(
                Text(
                    "{game} has {players} players, but {given} seats are given",
                    game=game.rules.name,
                    players=game.rules.players,
                    given=len(seats),
                )
            )
        chosen = check_colours(colours, game.rules)
        tags = {"Date": date.today().isoformat()}
        return cls(game, _as_sat_down(seats, game), chosen, tags, given=game.ply)

    @classmethod
    def from_record(cls, record: Record) -> Self:
        """The session that *record* describes."""
        game = record.game
        tags = {name: value for name, value in record.tags.items() if name not in EXPORT_TAGS}
        if record.error:
            raise record.error
        assert game is not None
        seats, colours = read_seats(tags, game), read_colours(tags, game.rules)
        comments, variations = dict(record.comments), record.variations
        return cls(game, seats, colours, tags, comments, given=game.ply, variations=variations)

    def record(self) -> Record:
        """The record from which :meth:`from_record` restores the game, seats, tags and notes."""
        tags = dict(self.tags)
        write_seats(tags, self.seats)
        write_colours(tags, self.colours, self.game.rules)
        return Record(self.game, tags, self.comments, variations=self.variations)

    @property
    def players(self) -> list[Player]:
        """Who played, who left and who was helped."""
        return read_players(self.seats, self.game, self.tags)

    @property
    def names(self) -> Names:
        """What to call the players in a sentence."""
        return Names(self.game.rules, self.colours, self.players)

    @property
    def profiles(self) -> list[str]:
        """For each seat, the id of the profile that sat down in it, or else nothing."""
        ids = self.tags.get(PROFILES_TAG, "").split(",")
        return ids if len(ids) == len(self.seats) else [""] * len(self.seats)

    @profiles.setter
    def profiles(self, ids: list[str]) -> None:
        if any(ids):
            self.tags[PROFILES_TAG] = ",".join(ids)

    @property
    def people(self) -> list[int]:
        """The players who make their own moves."""
        return [player.number for player in self.players if not player.level_now]

    @property
    def level_to_move(self) -> str | None:
        """The level of the computer whose turn it is, or ``None`` if it is a person's."""
        return self.players[self.game.to_move - 1].level_now

    @property
    def locked(self) -> bool:
        """Whether this is a copy of a room's game, which no one player may change."""
        return self.tags.get("PlayedIn") == "room"

    def lock(self) -> None:
        """Mark this as a copy of a room's game. The mark is a tag, so it goes with the record."""
        self.tags["PlayedIn"] = "room"

    def check_unlocked(self) -> None:
        """Refuse to change a copy of a room's game."""
        if self.locked:
            raise CubelineError(
                Text(
                    "this game was played in a room, and stays as its players left it; "
                    "to try other moves, play on from it as a new game"
                )
            )

    def check_going_on(self) -> None:
        """Refuse if no more moves can be played."""
        check_going_on(self.game.outcome())
        self.check_unlocked()
        check_length(self.game)

    def play(self, move: Move | str) -> Move:
        """Play *move* for whoever is to move."""
        self.check_unlocked()
        check_length(self.game)
        move = self.game.play(move)
        if self.variations:
            self._move_notes(self.game.moves[:-1])
        self.given = min(self.given, self.game.ply - 1)
        self.undone.clear()
        return move

    def agree_draw(self) -> None:
        """End the game in a draw. Computers always agree."""
        self.check_unlocked()
        self.game.agree_draw()
        self.undone.clear()

    def resign(self, player: int) -> None:
        """A person gives up. With three or more players, a computer takes the seat over."""
        self.check_unlocked()
        who = PlayerNumber(player)
        if player in self.game.taken_over:
            raise CubelineError(Text("{player} has already left the game", player=who))
        if 1 <= player <= len(self.seats) and player not in self.people:
            raise CubelineError(Text("{player} is a computer, and does not resign", player=who))
        self.game.resign(player)
        self.undone.clear()

    def reseat(self, seats: Sequence[Seat]) -> None:
        """Change who plays. The moves so far are then not the work of those who sit there."""
        seats = _as_sat_down(seats, self.game)
        if [seat.level for seat in seats] != [seat.level for seat in self.seats]:
            self.given = self.game.ply
            self.undone.clear()
        self.seats = seats

    def replace_game(self, game: Game) -> None:
        """Take *game*, which has the same start, in place of this one. The notes stay."""
        before, self.game = self.game.moves, game
        self._move_notes(before)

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
        if self.locked:
            return False
        return self._ended_off_board() or self._undo_point(None) != (None, None)

    def undo(self, player: int | None = None) -> None:
        """Take back the last thing that a person did: a move, a resignation or a draw.

        The computers' moves since then go too. With *player*, so do other people's moves since
        that player's last, but never more than one departure.
        """
        self.check_unlocked()
        ply, departure = self._undo_point(player)
        if (outcome := self.game.outcome()) and self._ended_off_board():
            self.game.undo()
            self.undone.append(
                Undone(moves=[], comments=[], ending=outcome.reason, winner=outcome.winner)
            )
        elif ply is None:
            raise CubelineError(Text("there is no move of yours to take back"))
        else:
            self.take_back(ply)
            if departure:
                self.game.undo()
                self.undone[-1]["left"] = departure.player, departure.reason
        self.unrated = self.unrated or "undo"

    def take_back(self, ply: int) -> None:
        """Keep only the first *ply* moves, which brings back nobody who has left.

        :meth:`redo` restores the others.
        """
        before = self.game.moves
        moves = [str(move) for move in before[ply:]]
        comments: list[str | None] = [None] * len(moves)
        self.game.rewind(ply)
        self._move_notes(before)
        self.undone.append(Undone(moves=moves, comments=comments, ending=None, winner=None))

    def redo(self) -> None:
        """Restore what the last undo took back."""
        self.check_unlocked()
        if not self.undone:
            raise CubelineError(Text("there is nothing to redo"))
        game, undone = self.game, self.undone.pop()
        before = game.ply
        if "left" in undone:
            game.restore_departures([*game.departures, Departure(*undone["left"], game.ply)])
        for move in undone["moves"]:
            game.play(move)
        if self.variations:
            self._move_notes(game.moves[:before])
        for ply, comment in enumerate(undone["comments"], start=before + 1):
            if comment is not None:
                self.comments[ply] = join_comments(comment, self.comments.get(ply, ""))
        if undone["ending"]:
            end_off_board(game, undone["ending"], undone["winner"])

    def rematch(self) -> Self:
        """A new game in which everyone moves up a seat, with their colours and handicap.

        A game from a set position starts there again, so its pieces stay with their seats.
        """
        rules, start, seats = self.game.rules, self.game.start, self.seats
        if isinstance(rules, CageRules) and start == rules.start():
            sets, cubes = rules.sets, rules.cubes
            moved_up = replace(rules, sets=sets[1:] + sets[:1], cubes=cubes[1:] + cubes[:1])
            start = load(moved_up.name).start()  # games that are loaded by name share their tables
        again = self.begin(Game(start), seats[1:] + seats[:1], self.colours[1:] + self.colours[:1])
        again.profiles = self.profiles[1:] + self.profiles[:1]
        return again

    def score(self) -> tuple[str, Literal["win", "draw", "loss"]] | None:
        """The level and the result, if one person has finished a game against that level alone.

        The level must have played for it: from the empty board, every move its own, and with its
        usual time to think. It agrees to any draw, so an agreed one does not count.
        """
        game, outcome = self.game, self.game.outcome()
        people = [player for player in self.players if not player.level]
        against = {player.level for player in self.players if player.level}
        if outcome is None or len(people) != 1 or len(against) != 1:
            return None
        was_contest = (
            game.start == game.rules.start()
            and not self._computer_moved_within(self.given)
            and self._computer_moved_within(game.ply)
            and not any(tag in self.tags for tag in _BUDGET_TAGS)
        )
        if not was_contest:
            return None
        (person,), (level,) = people, against
        gave_up = person.left and person.left.reason != "away"
        if gave_up or outcome.winner not in (None, person.number):
            return level, "loss"
        if person.left or person.helped or (outcome.winner is None and self._ended_off_board()):
            return None
        return level, "win" if outcome.winner else "draw"

    def _move_notes(self, before: Sequence[Move]) -> None:
        """Keep each comment and side line with its position, now that the moves have changed."""
        notes = Annotations(before, self.comments, self.variations)
        _, self.comments, self.variations = notes.moved_to(self.game.moves)

    def _computer_moved_within(self, plies: int) -> bool:
        """Whether any of the first *plies* moves was that of a computer's own seat."""
        players, first = self.players, self.game.start.to_move - 1
        count = len(players)
        return any(players[(first + ply) % count].level for ply in range(min(plies, count)))

    def _undo_point(self, player: int | None) -> tuple[int | None, Departure | None]:
        """How many moves an undo keeps, and the departure that it takes back too."""
        people = self.people
        ply = None if player is None else self.last_turn([player])
        if ply is None:
            ply = self.last_turn(people)
        for last in self.game.departures[-1:]:
            if last.ply is not None and (ply is None or last.ply > ply):
                return last.ply, last
        return (ply if people else self.last_turn(range(1, len(self.seats) + 1))), None

    def _ended_off_board(self) -> bool:
        outcome = self.game.outcome()
        return outcome is not None and outcome.reason in get_args(OffBoard)


def check_length(game: Game) -> None:
    """Refuse if no record could hold another move."""
    if game.ply >= MAX_MOVES:
        raise CubelineError(Text("a game has at most {limit:,} moves", limit=MAX_MOVES))
