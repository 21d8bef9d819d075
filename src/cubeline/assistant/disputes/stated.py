"""Settling a dispute with no position in hand, from what the question itself states.

Moves that it tells of are played out on an empty board. Figures and colours that it gives are held
against the game's own. A situation that it describes has the ending that its topic gives.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from cubeline.assistant.disputes import moves, rulings
from cubeline.assistant.disputes.context import DisputeContext, tried
from cubeline.assistant.disputes.narration import Finding
from cubeline.assistant.disputes.parsing import RESULTS, Dispute
from cubeline.assistant.disputes.tagging import PEOPLE, UNKNOWN, VERBS, Tags
from cubeline.assistant.topical import Ending, Topic
from cubeline.i18n import Text, listed
from cubeline.rules import CageRules, Game, GridRules, Move, Rules
from cubeline.rules.base import MAX_PLAYERS, MIN_PLAYERS
from cubeline.rules.cage.frame import COLOURS, LAYERS, SLOTS
from cubeline.rules.cage.rules import DEFAULT_SETS
from cubeline.rules.game import REPEATS_TO_DRAW
from cubeline.rules.wording import Names, describe_move

_ABOUT_A_LINE = ("goal", "line-directions", "line-levels", "line-diagonal")
_SHAPES = (*_ABOUT_A_LINE, "line-bent", "line-top", "line-mixed", "after-the-end")
_MODALS = ("CAN", "ALLOWED", "FORBIDDEN")
_OWNERS = {"THEIR": "OTHER", "MY": "ME"}


@dataclass(frozen=True, slots=True)
class Statement:
    """Something that a question states, whether it *holds*, and the *topic* that says why."""

    topic: str
    holds: bool
    understood: Text | None = None


class _Hypothetical(DisputeContext):
    """A dispute in a game that is made up, so that its seats mean nothing to the asker."""

    def mover(self, game: Game) -> Text:
        return Text("the player to move")


def after_told_moves(dispute: Dispute, rules: Rules, names: Names | None) -> Finding | None:
    """Whether a move is allowed, or compulsory, after those that the question tells of."""
    if dispute.asked not in ("allowed", "compulsory") or dispute.conditional:
        return None
    if dispute.whole.has("NOMOVE", "EARLIER", "OUT", "LINE", "WIN", "WON", "FULL"):
        return None
    dispute = with_the_move_answered(dispute)
    game = _after_the_opening(dispute, rules) or _played_out(dispute, rules)
    # Whose a colour is, and whether a slot has room, is not stated.
    drops = any(move.colour for move in moves.as_moves(dispute.move.values("MOVE"), rules))
    if game is None or drops or dispute.move.has("COLOUR", "SLOT"):
        return None
    ctx = _Hypothetical(replace(dispute, actor=None, supposed=None), game, names)
    if len(ctx.trials(game)) == len(rules.moves) or dispute.unknown_words > 1:
        return None
    found = rulings.BY_KIND[dispute.asked](ctx)
    if found is None or found.choices:
        return None
    # What else it says is about a board that was made up.
    said = list(found.said[: 2 if found.holds and "no-undo.ours" in found.citations else 1])
    if game.ply:
        told = listed(list(_in_words(dispute.told, game.moves)))
        said.append(Text("that is after {moves}", moves=told))
    return replace(found, said=said, ruling=None)


def with_the_move_answered(dispute: Dispute) -> Dispute:
    """The same, with the first move of "can I answer U with U'?" among those told."""
    first, second = dispute.move.before("WITH"), dispute.move.after("WITH")
    if not (first.has("MOVE", "FLIP") and second.has("MOVE", "FLIP", "TWIST", "DROP")):
        return dispute
    told = first.only("MOVE", "FLIP")
    return replace(dispute, told=(*dispute.told, Tags(("OTHER", *told))), move=second)


def _after_the_opening(dispute: Dispute, rules: Rules) -> Game | None:
    """The board for a question on the restricted opening: empty, or with one piece on it."""
    whole = dispute.whole
    is_restricted = isinstance(rules, GridRules) and rules.opening == "restricted"
    if not is_restricted or dispute.asked != "allowed" or whole.has("STANDARD", "ALL", "STILL"):
        return None
    places = set(whole.values("ORDINAL") + whole.values("PLAYER"))
    if not dispute.move.has("CORNER", "MIDDLE") or dispute.move.has("LAYER", "LEVEL") or not places:
        return None
    game = Game(rules)
    if places != {"1"}:
        game.play(game.legal_moves()[0])
    return game


def _played_out(dispute: Dispute, rules: Rules) -> Game | None:
    """The game after the moves that are told, if they are in turn and can be played."""
    told, is_written = dispute.told, dispute.move.has("MOVE", "AT")
    if not told:
        is_later = dispute.whole.has("PLAYER", "OTHER") or "ORDINAL:2" in dispute.whole
        return Game(rules) if is_written and not is_later and dispute.asked == "allowed" else None
    # The same player twice running is a question about two moves in a turn, or about a later turn.
    actors = [*map(_actor, told), dispute.actor]
    if any(one and one == other for one, other in pairwise(actors)):
        return None
    if not (actors[-1] or actors[-2] or is_written):
        return None
    game = Game(rules)
    for tags in told:
        meant = moves.candidates(tags.without("COLOUR"), game)
        legal = [t.move for t in tried(game, meant.texts if meant else ()) if t.after and t.move]
        if len({move.kind for move in legal}) != 1:
            return None
        game.play(legal[0])
    return game


def _actor(told: Tags) -> str | None:
    found = told.first(*PEOPLE, "THEIR", "MY")
    return _OWNERS.get(found or "", found)


def _in_words(told: Sequence[Tags], played: Sequence[Move]) -> Iterator[Text]:
    """The moves that were played, in no more detail than they were told in."""
    for n, move in enumerate(played):
        if move.adds_piece:
            yield Text("a drop") if move.kind == "drop" else Text("a placement")
        elif move.kind == "flip" or told[n].has("MOVE", "CLOCKWISE", "ANTICLOCKWISE"):
            yield describe_move(move)
        else:
            yield Text("a twist")


def _as_worded(dispute: Dispute, topic: str, holds: bool | None) -> Statement | None:
    is_yes = dispute.is_yes(holds)
    return None if is_yes is None else Statement(topic, is_yes)


def no_such_move(dispute: Dispute, rules: Rules) -> Statement | None:
    """A request for what is never a move: two in one turn, or a piece taken from place to place."""
    if dispute.asked != "allowed":
        return None
    is_grid = isinstance(rules, GridRules)
    if dispute.whole.after("SHIFT").has("AT", "SQUARE", "SLOT"):
        return _as_worded(dispute, "move-piece" if is_grid else "drop-remove", False)
    asked = dispute.whole.after(*_MODALS) if dispute.clause.has("CAN") else Tags()
    first = asked.before("AND", "THEN")
    second = Tags(asked[len(first) :]).before(",", ".", "?", "PURPOSE", "IF", "WHEN", "BECAUSE")
    lead = second.before("DROP", "TWIST", "FLIP")
    follows_on = len(lead) < len(second) and set(lead) <= {"AND", "THEN", "AGAIN"}
    is_one_clause = not first.has(",", ".", "?", "IF", "WHEN", "AFTER", "BECAUSE", "INSTEAD")
    if not (follows_on and is_one_clause and first.has("DROP", "TWIST", "FLIP")):
        return None
    if first.has("NOMOVE") or second.has("EARLIER", "OTHER"):  # "put the lid on and flip"
        return None
    in_a_grid = "level-half" if asked.has("TWIST") else "two-pieces"
    return _as_worded(dispute, in_a_grid if is_grid else "two-actions", False)


def ending(dispute: Dispute, topic: Topic) -> Statement | None:
    """Whether the situation that *topic* is about ends as the question has it."""
    result, whole = topic.ending, dispute.whole
    if topic.id == "repeating" and result:
        times = whole.numbers("ORDINAL", "NUMBER")
        if len(times) != 1 or whole.has("MUST", "NEED", "MORE"):
            return None
        result = result if times[0] >= REPEATS_TO_DRAW else "goes-on"
    if result is None or dispute.clause.has("MUST", "NEED", "ONLY", "NOMOVE"):
        return None
    if dispute.clause.has("ELIMINATED") and result == "goes-on":
        return _as_worded(dispute, topic.id, True)  # of its plain form, "may I go on?"
    holds = _ends_so(dispute, result) if dispute.asked in RESULTS else None
    return _as_worded(dispute, topic.id, holds)


def _ends_so(dispute: Dispute, result: Ending) -> bool | None:
    asked = dispute.asked
    if asked == "has-line" or (dispute.possible and result != "other"):
        return None
    if asked in ("ends", "draws"):
        return result != "goes-on" if asked == "ends" else result == "draw"
    if result in ("draw", "goes-on") or dispute.who == "BOTH":
        return False
    is_mover = _is_the_mover(dispute)
    return None if is_mover is None else (is_mover == (result == "mover")) == (asked == "wins")


def _is_the_mover(dispute: Dispute) -> bool | None:
    """Whether the one who would win or lose is the one who made the move, if that can be told."""
    if dispute.who == "LASTPLAYER":
        return True
    at = dispute.whole.find(*VERBS)
    mover = _actor(Tags(dispute.whole[max(at - 3, 0) : at][::-1])) if at else None
    who = _OWNERS.get(dispute.who or "", dispute.who)
    return mover == who if {mover, who} <= {"ME", "OTHER"} else None


def figure(tags: Tags, rules: Rules, topic: str) -> Statement | None:
    """The verdict on a question that turns on a number or on colours. *topic* is its likeliest."""
    if tags.has("WH", "NOT", "NOBODY", "WRONG", "OR"):
        return None
    checks = (_mixed_colours, _line_length, _players, _capacity, _count)
    found = next(filter(None, (check(tags, rules, topic) for check in checks)), None)
    return found and replace(found, holds=found.holds ^ tags.has("FORBIDDEN"))


def _numbered(tags: Tags) -> Iterator[tuple[int, str]]:
    """Each number, with the name of the tag that it counts."""
    for tag, following in zip(tags, [*tags.names[1:], ""], strict=True):
        if tag.startswith("NUMBER:"):
            yield int(tag.partition(":")[2]), following


def _mixed_colours(tags: Tags, rules: Rules, topic: str) -> Statement | None:
    """Two reds and an orange."""
    start = tags.find("COLOUR")
    if start is None or not isinstance(rules, CageRules):
        return None
    between = ("NUMBER", "AND", "MY", "THEIR", "PIECE", "COLOUR", ",", "THEN", "ONTO", "ME")
    run = Tags(tags[start:]).before(*(set(tags.names) - set(between)))
    colours = list(dict.fromkeys(run.values("COLOUR")))
    is_one_row = len(colours) > 1 and not {"NUMBER:3", "BOTH"} & {*tags[: start + len(run)]}
    asks_if_it_counts = tags.has("LINE", "WIN", "WON", "COUNTS")
    asks_more = tags.has("LOSE", "DRAW", "MUST", "CONTINUE", "CAN")
    if not (is_one_row and asks_if_it_counts) or asks_more:
        return None
    if rules.has_house_rule and len(colours) == 2 and not set(colours) <= set(rules.owners):
        return None  # they may be one player's two colours, of which the game knows only one
    said = Text("a row of {colours}", colours=listed([COLOURS[colour] for colour in colours]))
    return Statement("line-mixed", False, said)


def _line_length(tags: Tags, rules: Rules, topic: str) -> Statement | None:
    """Three in a row, in a game that takes four."""
    others = ("LAYER", "COLUMN", "OWNS", "PLAY", "GO", "CORNER")
    counts = [n for n, thing in _numbered(tags) if thing not in others]
    is_shared = topic == "both-lines" and not tags.has("BOTH") and isinstance(rules, GridRules)
    is_elsewhere = topic in ("player-count", "relatives") and tags.has("LINE")
    is_about_lines = topic in _SHAPES or is_shared or is_elsewhere
    asks_if_it_counts = tags.has("WIN", "WON", "COUNTS", "ALLOWED", "LINE", "END", "NEED")
    if not (is_about_lines and counts and asks_if_it_counts):
        return None
    if tags.has(
        "LOSE", "DRAW", "CONTINUE", "ORDINAL", "MORE", "ATLEAST", "DROP", "PLAYER", "BY", "UNDER"
    ):
        return None
    length, most = len(rules.lines[0]), max(counts)
    if not 2 <= most <= length + 2 or (tags.has("CAN") and not tags.has("WIN")):
        return None
    said = Text("{n} in a row", n=most)
    if tags.has("MUST", "NEED"):
        says_more = tags.has("STRAIGHT", "BENT", "LAYER", "OWNS", "COLOUR", "THERE", "BESIDE")
        is_all = len(counts) == 1 and not says_more and tags.count(UNKNOWN) < 2
        return Statement("goal", most == length, said) if is_all else None
    if most < length:
        may_have_more = tags.has("PAST", "AND") and not tags.has("THEIR", "OTHER")
        return None if may_have_more else Statement("goal", False, said)
    is_odd = tags.has("BENT", "THEIR", "OTHER", "ONLY", "CORNER", "MIDDLE", "TOP")
    is_plain = topic in (*_ABOUT_A_LINE, "relatives") and not is_odd and counts == [length]
    return Statement(topic if topic in _ABOUT_A_LINE else "goal", True, said) if is_plain else None


def _players(tags: Tags, rules: Rules, topic: str) -> Statement | None:
    """Whether so many can play."""
    counts = tags.numbers("PLAYERS", "NUMBER")
    says_more = tags.has("MUST", "NEED", "ONLY", "ATLEAST", "OWNS", "PIECE")
    if topic != "player-count" or len(counts) != 1 or says_more or not tags.has(*_MODALS, "COUNTS"):
        return None
    players = counts[0] + tags.has("MORE")
    return Statement(topic, MIN_PLAYERS <= players <= MAX_PLAYERS, Text("{n} players", n=players))


def _capacity(tags: Tags, rules: Rules, topic: str) -> Statement | None:
    """A fourth cube in a column, or a thirteenth marker."""
    counts = tags.numbers("ORDINAL")
    if not counts and not tags.has("DROP"):  # with that, they may be the ones already there
        counts = [n for n, thing in _numbered(tags) if thing in ("PIECE", "COLOUR")]
    if len(counts) != 1 or not tags.has(*_MODALS, "ROOM") or tags.has("FULL", "HAVE", "ONLY"):
        return None
    most = {"drop-full": LAYERS}.get(topic)
    if isinstance(rules, GridRules):
        most = {"full-peg": rules.size, "supply": rules.markers}.get(topic)
    return None if most is None else Statement(topic, counts[0] + tags.has("MORE") <= most)


def _count(tags: Tags, rules: Rules, topic: str) -> Statement | None:
    """Whether there are so many of something."""
    numbered = list(_numbered(tags))
    if len(set(numbered)) != 1 or tags.has(*_MODALS, "REMAIN", "ORDINAL", "IF", "WHEN", "OUT"):
        return None
    number, thing = numbered[0]
    own, actual = _figures(rules, tags).get(thing, ("", None))
    if topic == "line-count" and number > len(rules.lines[0]):
        own, actual = topic, len(rules.lines)
    elif thing == "CELL" and number == rules.layer_size and not tags.has("WHOLE"):
        actual = number if tags.has("LAYER") else None  # « plateau » may be one level
    near = (own, "box", "which-colours", "colours-each", "set-up", "relatives", "drop-centre")
    if actual is None or topic not in near or (topic != own and tags.count(UNKNOWN) > 1):
        return None
    if tags.has("MORE", "ATLEAST"):
        return Statement(own, actual >= number + tags.has("MORE"))
    return Statement(own, actual == number)


def _figures(rules: Rules, tags: Tags) -> dict[str, tuple[str, int | None]]:
    """For each thing that is counted, the topic that gives its figure, and that figure."""
    each = tags.has("BOTH", "ME") and not tags.has("WHOLE")
    if isinstance(rules, GridRules):
        return {
            "CELL": ("board-size", rules.layer_size if each else len(rules.cell_names)),
            "LAYER": ("board-size", rules.size),
            "COLUMN": ("board-size", rules.layer_size if rules.gravity else None),
            "PIECE": ("supply", rules.markers if each and not tags.has(UNKNOWN) else None),
        }
    assert isinstance(rules, CageRules)
    box, players = CageRules(), next(iter(tags.numbers("PLAYERS")), rules.players)
    if players != rules.players and players in DEFAULT_SETS:
        rules = CageRules(sets=DEFAULT_SETS[players], cubes=box.cubes[:1] * players)
    shares = {(len(own), cubes) for own, cubes in zip(rules.sets, rules.cubes, strict=True)}
    colours, cubes = shares.pop() if len(shares) == 1 else (0, 0)
    figures: dict[str, tuple[str, int | None]] = {
        "COLUMN": ("drop-how", SLOTS),
        "COLOUR": ("box", box.cubes[0]),
    }
    if tags.has("OWNS", "COLOUR"):
        figures["PIECE"] = figures["COLOUR"]
    else:
        figures["PIECE"] = ("box", colours * cubes or None) if each else ("box", box.total_cubes)
    if each:
        figures["OWNS"] = ("colours-each", colours or None)
    elif not tags.has("PLAYERS") and rules.players == box.players:
        figures["OWNS"] = ("which-colours", len(COLOURS))
    return figures
