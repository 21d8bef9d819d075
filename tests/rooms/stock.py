"""Rooms that are put straight into a database."""

from cubeline.rooms import play, store
from cubeline.rooms.room import Place, Room, Visitor
from cubeline.rooms.writes import Write
from cubeline.storage.keys import new_id
from cubeline.storage.seats import check_colours

PEOPLE = [Visitor("ada", "ada"), Visitor("bob", "bob")]


def stored(database, game):
    places, colours = [Place(visitor=person) for person in PEOPLE], check_colours(None, game.rules)
    room = Room(id=new_id(), host="ada", game=game, colours=colours, places=places)
    room.begin()
    store.add(database, room)
    return room


def moved(room, move):
    after = room.copy()
    play.move(after, PEOPLE[room.game.to_move - 1], room.revision, move)
    return after, Write.of(room, after)
