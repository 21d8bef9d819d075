"""Taking, arranging and leaving seats."""

from dataclasses import replace

from cubeline.errors import CubelineError
from cubeline.rooms import consent
from cubeline.rooms.room import Place, Room, Visitor
from cubeline.text import Text


def sit(room: Room, visitor: Visitor, player: int, name: str) -> None:
    """Take an open seat, in place of any other, or change the name on one's own."""
    _check_lobby(room)
    own = room.seat_of(visitor.holder)
    if own != player:
        _check_open(room, player)
    if own:
        room.places[own - 1] = Place()
    room.places[player - 1] = Place(name=name.strip(), visitor=visitor)


def arrange(room: Room, visitor: Visitor, player: int, level: str | None) -> None:
    """The host puts a computer in a seat that no person has, or with no *level*, opens any seat."""
    _check_lobby(room)
    room.check_host(visitor)
    if room.place(player).visitor and level:
        _check_open(room, player)
    room.places[player - 1] = Place(level=level)


def start(room: Room, visitor: Visitor) -> None:
    """The host or any player starts the game. A second start changes nothing."""
    if visitor.holder != room.host:
        room.seated(visitor)
    if room.started:
        return
    if any(place.is_open for place in room.places):
        raise CubelineError(Text("every seat needs a person or a computer first"))
    if not room.people:
        raise CubelineError(Text("at least one seat needs a person"))
    room.begin()


def leave(room: Room, visitor: Visitor) -> None:
    """Give up a seat in the lobby. Later, have a computer play it until :func:`resume`."""
    player = room.seated(visitor)
    if room.started is None:
        room.places[player - 1] = Place()
    else:
        room.places[player - 1] = replace(room.place(player), away="left")
        consent.recount(room)


def stand_in(room: Room, visitor: Visitor, player: int) -> None:
    """Have a computer play for someone else, whom the caller knows to be absent."""
    room.check_started()
    room.seated(visitor)  # one who is out may too, or a game could wait for ever
    place = room.place(player)
    if not room.level_at(player):
        room.places[player - 1] = replace(place, away="absent")
        consent.recount(room)


def resume(room: Room, visitor: Visitor) -> None:
    """Take one's seat back from the computer that stands in."""
    player = room.seated(visitor)
    if player in room.game.taken_over and room.phase == "playing":
        raise CubelineError(Text("you are out of this game, and can play in the next"))
    room.places[player - 1] = replace(room.place(player), away=None)


def _check_lobby(room: Room) -> None:
    if room.started:
        raise CubelineError(Text("the game has started, so the seats are settled"))


def _check_open(room: Room, player: int) -> None:
    if not room.place(player).is_open:
        raise CubelineError(Text("seat {n} is taken", n=player))
