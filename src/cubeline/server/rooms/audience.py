"""Who is connected to a room, and what each of them is told."""

import time

from cubeline.rooms.room import Room
from cubeline.server import limits, pauses
from cubeline.server.problems import Refused
from cubeline.server.rooms import news, offers, showing
from cubeline.server.rooms.chores import Chores
from cubeline.server.rooms.line import Line
from cubeline.text import Text


class Audience:
    """The lines to one room. It is shown only what is already on the disk."""

    def __init__(self, room: Room, steps: list[str], empty_since: float, chores: Chores) -> None:
        self.lines: list[Line] = []
        self._room = room
        self._steps = steps
        self._chores = chores
        self._game: str | None = None
        self._is_room_due = False
        self._empty_since = empty_since
        self._left: dict[str, float] = {}
        #: When the room's clock last stood at what it stores.
        self.since = time.monotonic()

    @property
    def elapsed_ms(self) -> int:
        """How long the running clock has run, beyond what the room stores."""
        return round((time.monotonic() - self.since) * 1000)

    def gone_ms(self, player: int) -> int | None:
        """How long a seat's person has been gone. ``None`` if they are here, or it has none."""
        visitor = self._room.place(player).visitor
        if visitor is None or any(line.visitor.holder == visitor.holder for line in self.lines):
            return None
        return round((time.monotonic() - self._left.get(visitor.holder, self._empty_since)) * 1000)

    def admit(self, line: Line) -> None:
        """Show a newcomer the room as it stands. Watchers can never keep a player out."""
        room, holder = self._room, line.visitor.holder
        is_watcher = holder != room.host and not room.seat_of(holder)
        if is_watcher and len(self.lines) >= limits.MAX_ROOM_CONNECTIONS:
            limit = limits.MAX_ROOM_CONNECTIONS
            raise Refused(429, Text("this room is full: it takes {limit} people", limit=limit))
        self.lines.append(line)
        line.send(self._whole_game())
        self._tell_room()
        self.catch_up()

    def dismiss(self, line: Line) -> None:
        """Let the others know that *line* has gone."""
        self.lines.remove(line)
        if self._room.seat_of(line.visitor.holder):
            self._left[line.visitor.holder] = time.monotonic()
        self._tell_room()

    def show(self, room: Room, move: showing.Moved | None) -> None:
        """Tell everyone how *room* differs from the one that they know: by *move*, or otherwise."""
        before, self._room, self._game = self._room, room, None
        if move:
            self._steps.append(move.step)
            self._tell_move(move.message, before)
            self._is_room_due |= bool(before.proposal) or room.phase == "finished"
        elif room.revision != before.revision or room.phase == "lobby":
            del self._steps[room.game.ply :]
            for line in self.lines:
                line.send(self._whole_game())
            self._tell_room()  # a page shows the two together, so no move may come between
        else:
            self._is_room_due = True
        self._chores.add(self._follow_up)

    def restart_turn(self) -> None:
        """Give back the time that the room has not stored."""
        self.since = time.monotonic()
        self._tell_room()

    def catch_up(self) -> None:
        """Send what has been put off: news of the room, and the mover's options."""
        if self._is_room_due:
            self._tell_room()
        room, position = self._room, self._room.game.position
        mover = room.place(room.game.to_move).visitor
        if room.phase != "playing" or mover is None or room.level_at(room.game.to_move):
            return
        for line in self.lines:
            if line.visitor.holder == mover.holder and line.offered != room.revision:
                line.offered = room.revision
                line.send(offers.turn(position, room.revision, line.language))

    def _follow_up(self) -> None:
        self.catch_up()
        pauses.tidy()

    def _tell_move(self, text: str, before: Room) -> None:
        """The mover's own page is already showing the move, so it is told last."""
        mover = before.game.to_move
        visitor = None if before.level_at(mover) else before.place(mover).visitor
        for line in self.lines:
            line.queue(text)
            if visitor and line.visitor.holder == visitor.holder:
                self._chores.add(line.flush)
            else:
                line.flush()

    def _whole_game(self) -> str:
        if self._game is None:
            self._game = showing.game(self._room, self._steps)
        return self._game

    def _tell_room(self) -> None:
        self._is_room_due = False
        room, players = self._room, range(1, len(self._room.places) + 1)
        holders = {line.visitor.holder for line in self.lines}
        times = showing.times(room, self.elapsed_ms)
        told = news.RoomNews(
            phase=room.phase,
            seats=[showing.seat(room, player, self.gone_ms(player)) for player in players],
            watchers=sum(not room.seat_of(holder) for holder in holders),
            aids=room.aids,
            clock=news.Times.model_validate(times) if times else None,
            proposal=showing.proposal(room),
            patience_ms=round(limits.PATIENCE * 1000),
            you=None,
            host=False,
            saved=None,
        )
        for line in self.lines:
            told.you, told.host = (
                room.seat_of(line.visitor.holder),
                line.visitor.holder == room.host,
            )
            told.saved = dict(room.saved).get(line.visitor.owner) if told.you else None
            line.send(told.model_dump_json())
