"""Writing a game as the code at the end of a link, and reading it back.

A code is its version, a dash, and then lower-case base 32, which no chat program takes for markup
or punctuation. Version 1 encodes the length of its body in two bytes, the body's CRC-32 in four,
and the body. That is UTF-8 text, with a line for each of:

- the series, then the sender's seat as one digit, then the round;
- the game with its options, then a space and any set position;
- a grid game's colours, unless they are the usual ones;
- each seat: a person's name, or a tab and a computer's level;
- the events, each as the character that has its code.

A new game, option or level needs no new version. The length tells a link that was cut short from
one that was changed, and lets whatever follows the code be ignored.
"""

import base64
import re
import struct
import zlib
from urllib.parse import unquote

from cubeline.bots.levels import check_level
from cubeline.errors import CubelineError, NotationError
from cubeline.i18n import Text
from cubeline.links.turns import ACCEPT, FIRST_MOVE, OFFER, RESIGN, SERIES, LinkGame
from cubeline.rules import Game, load
from cubeline.rules.wording import shown_name
from cubeline.session import GameSession, Seat, check_colours

VERSION = 1

_HEAD = struct.Struct(">HI")
_IN_LINK = re.compile(r"#/link/(.*)")
_CODE = re.compile(r"([0-9]{1,9})-([a-z0-9]*)")
_HEADING = re.compile(
    rf"({SERIES})([1-6])([1-9][0-9]{{0,4}})\n"
    r"([^ \n]{1,500}) ?([^\n]{0,500})\n([a-z]*)\n(?s:(.*))"
)

_NO_LINK = Text("there is no link to a game in this; copy the whole link that you were sent")
_CUT_SHORT = Text("this link was cut short; copy all of it, or ask for it to be sent again")
_ALTERED = Text("this link was changed after it was made; ask for it to be sent again")
_UNREADABLE = Text("its parts do not fit together")


def write(link: LinkGame) -> str:
    """The code that brings another copy up to date with *link*."""
    session, game = link.session, link.session.game
    position = "" if game.start == game.rules.start() else f" {game.start}"
    lines = [
        f"{link.series}{link.seat}{link.round}",
        game.rules.name + position,
        "" if session.colours == check_colours(None, game.rules) else session.colours,
        *(f"\t{seat.level}" if seat.level else shown_name(seat.name) for seat in session.seats),
        "".join(chr(event.code) for event in link.events()),
    ]
    body = "\n".join(lines).encode()
    spelt = base64.b32encode(_HEAD.pack(len(body), zlib.crc32(body)) + body)
    return f"{VERSION}-{spelt.decode().rstrip('=').lower()}"


def read(text: str) -> LinkGame:
    """The sender's copy, from a code, a link, or a message with a link in it.

    Every event is played again, and so checked.
    """
    body = _body(_spelling(text))
    try:
        return _replay(body.decode())
    except (CubelineError, UnicodeDecodeError) as error:
        raise NotationError(
            Text(
                "this link's game cannot be played here: {why}. "
                "If a newer cubeline made it, update this one",
                why=error.text if isinstance(error, CubelineError) else _UNREADABLE,
            )
        ) from error


def _spelling(text: str) -> str:
    """The base 32 in *text*. Mail may have broken it over lines, and quoted each with ``>``."""
    text = re.sub(r"[\s>\u00ad\u200b]", "", unquote(text)).lower()
    link = _IN_LINK.search(text)
    if not (found := _CODE.match(link[1] if link else text)):
        if link:
            raise NotationError(_ALTERED if "-" in link[1][:10] else _CUT_SHORT)
        raise NotationError(_NO_LINK)
    if int(found[1]) != VERSION and not link:
        raise NotationError(_NO_LINK)
    if int(found[1]) > VERSION:
        raise NotationError(Text("this link was made by a newer cubeline; update this one"))
    if int(found[1]) < 1:
        raise NotationError(_ALTERED)
    return found[2]


def _body(spelt: str) -> bytes:
    size, check = _HEAD.unpack(_decoded(spelt, _HEAD.size))
    body = _decoded(spelt, _HEAD.size + size)[_HEAD.size :]
    if zlib.crc32(body) != check or not body:
        raise NotationError(_ALTERED)
    return body


def _decoded(spelt: str, size: int) -> bytes:
    """The first *size* bytes."""
    length = -(-size * 8 // 5)
    if len(spelt) < length:
        raise NotationError(_CUT_SHORT)
    try:
        return base64.b32decode(spelt[:length] + "=" * (-length % 8), casefold=True)
    except ValueError:
        raise NotationError(_ALTERED) from None


def _replay(body: str) -> LinkGame:
    if not (found := _HEADING.fullmatch(body)):
        raise NotationError(_UNREADABLE)
    series, sender, round, name, position, colours, rest = found.groups()
    rules = load(name)
    *seats, events = rest.split("\n", rules.players)
    game = Game(rules.parse_position(position) if position else rules)
    session = GameSession.begin(game, list(map(_seat, seats)), colours or None)
    link = LinkGame.begin(session, series, int(sender), int(round))
    codes = list(map(ord, events))
    for code in codes:
        _play(link, code)
    if [event.code for event in link.events()] != codes:
        raise NotationError(_UNREADABLE)
    link.seat = int(sender)
    link.catch_up(link)
    return link


def _seat(line: str) -> Seat:
    if line.startswith("\t"):
        return Seat(level=check_level(line[1:]))
    return Seat(shown_name(line.strip()))


def _play(link: LinkGame, code: int) -> None:
    """Do what the player to move did, in their own copy."""
    game = link.session.game
    link.seat = game.to_move
    if code == RESIGN:
        link.resign(link.seat)
    elif code == ACCEPT:
        link.agree_draw()
    elif code == OFFER:
        link.offers.add(game.ply)
    elif 0 <= code - FIRST_MOVE < len(game.rules.moves):
        link.session.play(game.rules.moves[code - FIRST_MOVE])
    else:
        raise NotationError(_UNREADABLE)
