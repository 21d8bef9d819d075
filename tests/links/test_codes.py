"""The code at the end of a link: its bytes, and what chat programs and people do to it."""

import base64
import random
import struct
import zlib

import pytest

from cubeline import CubelineError
from cubeline.links import codes
from cubeline.links.turns import LinkGame
from cubeline.records import MAX_MOVES
from cubeline.rules import Game
from cubeline.session import GameSession, Seat

# Qubic's cells are its actions, from Aa1, and an event's code is 8 more.
BODY = "abcd234521\nqubic\n\nAnn\nBob\n\x08\x09"


def code_of(body):
    """Version 1, written from its description."""
    data = body.encode() if isinstance(body, str) else body
    packed = struct.pack(">HI", len(data), zlib.crc32(data)) + data
    return "1-" + base64.b32encode(packed).decode().lower().rstrip("=")


CODE = code_of(BODY)
LINK = f"https://example.org/cubeline/#/link/{CODE}"


def link_game(game, moves=(), names=("Ann", "Bob"), seat=2):
    played = Game(game)
    session = GameSession.begin(played, [Seat(name) for name in names])
    link = LinkGame.begin(session, "abcd2345", seat)
    for move in moves:
        session.play(move)
    return link


def test_version_one_is_written_and_read_as_described():
    assert codes.write(link_game("qubic", ["Aa1", "Ab1"])) == CODE
    read = codes.read(CODE)
    assert (read.series, read.round, read.seat) == ("abcd2345", 1, 2)
    assert read.session.game.moves == ("Aa1", "Ab1")
    assert read.session.seats == [Seat("Ann"), Seat("Bob")]


def test_a_code_is_as_short_as_the_manual_says():
    game = Game("qubic")
    moves = [game.play(move) for move in game.rules.moves[:5]]
    assert len(codes.write(link_game("qubic"))) == len("1-") + 52
    assert len(codes.write(link_game("qubic", moves))) == len("1-") + 52 + 8


@pytest.mark.parametrize(
    "text",
    [
        *(LINK + tail for tail in (".", ")", "!?", "…", "%22", "?utm_source=chat", "thanks")),
        f"Qubic: Ann to move\n<{LINK}>\nSent from my phone",
        f"> {LINK[:50]}\r\n> {LINK[50:]}",
        LINK.upper(),
        LINK.replace("#", "%23"),
        f"  {CODE}\n",
    ],
)
def test_what_surrounds_a_link_is_ignored(text):
    assert codes.write(codes.read(text)) == CODE


def test_a_link_cut_anywhere_is_said_to_be_cut_short():
    for end in range(LINK.index(CODE), len(LINK)):
        with pytest.raises(CubelineError, match="cut short"):
            codes.read(LINK[:end] + "…")


def test_no_changed_character_gives_another_game():
    start = LINK.index(CODE) + 2
    for at in range(start, len(LINK) - 1):  # the last has bits that stand for nothing
        for other in set("ab70") - {LINK[at]}:
            # The first four spell the length.
            with pytest.raises(
                CubelineError, match="changed" if at >= start + 4 else "changed|cut"
            ):
                codes.read(LINK[:at] + other + LINK[at + 1 :])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "no link to a game"),
        ("https://example.org/#/look?game=cage", "no link to a game"),
        ("2-1 to me", "no link to a game"),
        ("#/link/2-Any_Spelling", "made by a newer cubeline"),
        (code_of(BODY.replace("qubic", "chess")), "chess.*If a newer cubeline made it"),
        (code_of(BODY.replace("Bob", "\tgenius")), "no level .genius"),
        (code_of(BODY + "\x08"), "cannot play .Aa1"),
        (code_of(BODY + "\x02"), "once all the others offer one"),
        (code_of(BODY + "\x01\x01"), "do not fit"),
        (code_of(BODY + "\x00\x0a"), "over"),
        (code_of(BODY + "\x03"), "do not fit"),
        (code_of(BODY + "é"), "do not fit"),
        (code_of(BODY.replace("21\n", "31\n")), "seat 3 is not a person's"),
        (code_of(BODY.replace("\n\n", "\nrr\n")), "different colour"),
        (code_of("abcd234521\nqubic\n\n"), "2 players"),
        (code_of(b"\xff"), "do not fit"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(text, why):
    with pytest.raises(CubelineError, match=why):
        codes.read(text)


def test_a_body_with_a_true_checksum_is_read_or_refused_whatever_it_holds():
    rng, read = random.Random(18), 0
    for _ in range(1000):
        body = list("abcd234521\ncage:players=3\n\nAnn\nBob\n\tchild\n\x08\x01\x00")
        for _ in range(rng.randint(1, 3)):
            body.insert(rng.randint(len(body) - 8, len(body)), chr(rng.randrange(64)))
        try:
            link = codes.read(code_of("".join(body)))
        except CubelineError:
            continue
        read += 1
        assert codes.read(codes.write(link)).events() == link.events()
    assert read > 10


def test_names_stay_text():
    names = ("\tstrong\n<b>", "Zoé 🎲")
    seats = codes.read(codes.write(link_game("cage", names=names))).session.seats
    assert seats == [Seat("\ufffdstrong\ufffd<b>"), Seat("Zoé 🎲")]


def test_the_longest_game_fits():
    moves = ["r1", "b3", "r1", "b3", *["U", "D"] * (MAX_MOVES // 2 - 2)]
    link = link_game("cage:repetition=off", moves)
    link.offers = set(range(1, MAX_MOVES + 1))
    assert codes.read(codes.write(link)).session.game.moves == tuple(moves)
