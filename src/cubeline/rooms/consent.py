"""What needs everyone's agreement. Computers always agree, but no stand-in to a draw."""

from dataclasses import replace

from cubeline.errors import CubelineError
from cubeline.rooms.errors import NotYoursError
from cubeline.rooms.room import Proposal, Room, Visitor, Wish
from cubeline.text import Text


def propose(room: Room, visitor: Visitor, revision: int, wish: Wish) -> None:
    """Ask the others. Asking for what has just been asked for counts as agreeing to it."""
    player = room.person(visitor)
    room.check_started()
    room.check_revision(revision, exact=wish == "take-back")
    ply = _check_possible(room, player, wish)
    if (waiting := room.open_proposal) is None:
        room.proposal = Proposal(number=room.version, wish=wish, by=player, agreed=(), ply=ply)
    elif (waiting.wish, waiting.ply) != (wish, ply):
        raise CubelineError(Text("another proposal is still waiting for an answer"))
    _agree(room, player)


def answer(room: Room, visitor: Visitor, number: int, agrees: bool) -> None:
    """Agree or decline. A proposer who declines withdraws the proposal."""
    player = room.seated(visitor)
    if (waiting := room.open_proposal) is None or waiting.number != number:
        raise CubelineError(Text("that proposal is no longer open"))
    if player not in room.deciders(waiting.wish):
        raise NotYoursError(Text("a computer is playing in your seat"))
    if agrees:
        _agree(room, player)
    else:
        _decline(room, waiting, player)


def passed_over(room: Room, player: int) -> None:
    """A person has played on, which declines what they had not agreed to, and any take-back."""
    if (waiting := room.open_proposal) is None:
        room.proposal = None
    elif waiting.wish == "take-back" or player not in waiting.agreed:
        _decline(room, waiting, player)


def recount(room: Room) -> None:
    """Carry the proposal out if nobody is left to answer. It lapses if its proposer has gone."""
    if (waiting := room.open_proposal) is None:
        return
    if waiting.by not in room.people:
        room.proposal = None
    elif set(room.deciders(waiting.wish)) <= set(waiting.agreed):
        room.proposal = None
        _carry_out(room, waiting)


def _check_possible(room: Room, player: int, wish: Wish) -> int | None:
    """Refuse what cannot be done now. For a take-back, return how many moves would stay."""
    if (wish == "rematch") != (room.phase == "finished"):
        if wish == "rematch":
            raise CubelineError(Text("finish this game before a rematch"))
        raise CubelineError(Text("the game is over"))
    if wish == ("aids" if room.aids else "no-aids"):
        raise CubelineError(Text("that is already so"))
    if wish != "take-back":
        return None
    if (ply := room.sitting().last_turn([player])) is None:
        raise CubelineError(Text("there is no move of yours to take back"))
    return ply


def _agree(room: Room, player: int) -> None:
    assert room.proposal is not None
    room.proposal = replace(room.proposal, agreed=tuple(sorted({*room.proposal.agreed, player})))
    recount(room)


def _decline(room: Room, proposal: Proposal, player: int) -> None:
    room.proposal = None if player == proposal.by else replace(proposal, declined_by=player)


def _carry_out(room: Room, proposal: Proposal) -> None:
    match proposal.wish:
        case "aids" | "no-aids":
            room.aids = proposal.wish == "aids"
        case "draw":
            room.game.agree_draw()
            room.revision += 1
        case "take-back":
            assert proposal.ply is not None
            room.sitting().take_back(proposal.ply)
            room.revision += 1
        case "rematch":
            following = room.sitting().rematch()
            room.game, room.colours = following.game, following.colours
            moved_up = room.places[1:] + room.places[:1]
            room.places = [replace(place, was_helped=False) for place in moved_up]
            room.begin()
