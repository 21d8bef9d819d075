"""The database's tables, as the migrations that build them.

A database's version is the number of migrations that it has had. To change the schema, add one;
one that has been released is never edited.

Those that rewrite stored games read the text as it was written at the time, and use none of the
code that reads it today. So they replay no game, and they stay right when that code changes.
"""

import json
import re
import sqlite3
from collections.abc import Callable
from typing import Any

#: Marks a SQLite file as ours: "cube" in ASCII.
APPLICATION_ID = 0x63756265

#: A step runs inside a transaction, so it must not commit, nor call ``executescript``, which does.
Migration = Callable[[sqlite3.Connection], None]

_TAG = re.compile(r'^\[(\w+) "(.*)"\]$', re.MULTILINE)
#: Every tag that a room wrote in its players' copies.
_ROOM_TAG = re.compile(
    r"Game|Format|Date|TimeControl|StandIn|Player[1-6]|Seats|Colours|Position|TakenOver"
    r"|Result|Termination"
)
#: Past this many moves, the terminal did not save after each one.
_LONG_GAME = 200


def _add_games(connection: sqlite3.Connection) -> None:
    connection.execute(
        """
        CREATE TABLE games (
            id TEXT NOT NULL PRIMARY KEY,
            owner TEXT NOT NULL,
            revision INTEGER NOT NULL,
            updated INTEGER NOT NULL,  -- microseconds since 1970
            -- The next four are worked out from the record, so that no list has to replay it.
            finished INTEGER NOT NULL,
            score_level TEXT,
            score TEXT CHECK (score IN ('win', 'draw', 'loss')),
            summary TEXT NOT NULL,  -- JSON
            redo TEXT NOT NULL,  -- JSON
            record TEXT NOT NULL
        )
        """
    )
    connection.execute("CREATE INDEX games_by_owner ON games (owner, updated)")


def _add_booklets_and_questions(connection: sqlite3.Connection) -> None:
    connection.execute(
        """
        CREATE TABLE booklets (
            id TEXT NOT NULL PRIMARY KEY,
            owner TEXT NOT NULL,
            game TEXT NOT NULL,  -- its name in the catalogue, with no options
            title TEXT NOT NULL,
            kind TEXT NOT NULL CHECK (kind IN ('pdf', 'text')),
            page_count INTEGER,  -- null for a text that has no pages
            added INTEGER NOT NULL,  -- microseconds since 1970
            size INTEGER NOT NULL,
            digest TEXT NOT NULL,  -- SHA-256 of the file
            -- The long columns come last, so that reading the others does not walk through them.
            pages TEXT NOT NULL,  -- JSON
            data BLOB NOT NULL
        )
        """
    )
    connection.execute("CREATE INDEX booklets_by_owner ON booklets (owner, game)")
    connection.execute(
        """
        CREATE TABLE questions (
            id TEXT NOT NULL PRIMARY KEY,
            owner TEXT NOT NULL,
            asked INTEGER NOT NULL,  -- microseconds since 1970
            bare_game TEXT NOT NULL,  -- the game's name in the catalogue, with no options
            game TEXT NOT NULL,
            words TEXT NOT NULL,  -- the question and the answer, without case or accents
            question TEXT NOT NULL,
            answer TEXT NOT NULL  -- JSON
        )
        """
    )
    connection.execute("CREATE INDEX questions_by_owner ON questions (owner, asked)")


def _add_puzzle_progress(connection: sqlite3.Connection) -> None:
    connection.execute(
        """
        CREATE TABLE puzzle_progress (
            owner TEXT NOT NULL,
            puzzle TEXT NOT NULL,
            status TEXT NOT NULL CHECK (status IN ('tried', 'helped', 'solved')),
            updated INTEGER NOT NULL,  -- microseconds since 1970
            PRIMARY KEY (owner, puzzle)
        ) WITHOUT ROWID
        """
    )


def _add_rooms(connection: sqlite3.Connection) -> None:
    connection.execute(
        """
        CREATE TABLE rooms (
            id TEXT NOT NULL PRIMARY KEY,
            host TEXT NOT NULL,  -- like a holder, the SHA-256 of a visitor's secret
            version INTEGER NOT NULL,
            -- No index has the next two, so that a move changes one page of the file.
            updated INTEGER NOT NULL,  -- microseconds since 1970
            finished INTEGER NOT NULL,
            state TEXT NOT NULL,  -- JSON: the seats, the clock and any proposal
            record TEXT NOT NULL
        )
        """
    )
    connection.execute("CREATE INDEX rooms_by_host ON rooms (host)")
    connection.execute(
        """
        CREATE TABLE room_members (
            room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
            holder TEXT NOT NULL,
            PRIMARY KEY (room, holder)
        ) WITHOUT ROWID
        """
    )
    connection.execute("CREATE INDEX room_members_by_holder ON room_members (holder)")


def _add_accounts(connection: sqlite3.Connection) -> None:
    """Tell those who left a game from computers, lock rooms' games, and drop unearned scores."""
    # How many of the moves came with the game, and the id of an imported game where it began.
    connection.execute("ALTER TABLE games ADD COLUMN given INTEGER NOT NULL DEFAULT 0")
    connection.execute("ALTER TABLE games ADD COLUMN origin TEXT")
    copies = _known_copies(connection)
    for (game_id,) in connection.execute("SELECT id FROM games").fetchall():
        revision, finished, level, score, stored, record = connection.execute(
            "SELECT revision, finished, score_level, score, summary, record FROM games"
            " WHERE id = ?",
            (game_id,),
        ).fetchone()
        try:
            tags = dict(_TAG.findall(record.partition("\n\n")[0]))
            summary = _with_players(json.loads(stored), tags)
            record = _with_people(record, summary) if "TakenOver" in tags else record
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # one damaged game must not keep all the others from opening
        # A copy that its owner has changed since is their own game by now.
        locked = revision == 1 and (game_id in copies or _has_room_tags(tags))
        if locked:
            record = record.replace("\n[Result ", '\n[PlayedIn "room"]\n[Result ', 1)
        given = 0 if locked else _least_given(summary, tags, revision)
        if not _was_earned(summary, tags, given, score):
            level = score = None
        summary["locked"] = locked
        connection.execute(
            "UPDATE games SET finished = ?, score_level = ?, score = ?, summary = ?, given = ?,"
            " record = ? WHERE id = ?",
            (finished or locked, level, score, json.dumps(summary), given, record, game_id),
        )


def _known_copies(connection: sqlite3.Connection) -> set[str]:
    """The games that a room still names, or that several owners were given in one instant."""
    rows = connection.execute(
        """
        SELECT json_extract(saved.value, '$[1]')
        FROM rooms, json_each(iif(json_valid(state), state, '{}'), '$.saved') AS saved
        UNION
        SELECT id FROM games WHERE updated IN (
            SELECT updated FROM games GROUP BY updated HAVING count(DISTINCT owner) > 1
        )
        """
    )
    return {game_id for (game_id,) in rows}


def _has_room_tags(tags: dict[str, str]) -> bool:
    is_timed = re.fullmatch(r"[0-9]+\+[0-9]+", tags.get("TimeControl", ""))
    return bool(is_timed or "StandIn" in tags) and all(map(_ROOM_TAG.fullmatch, tags))


def _with_players(summary: dict[str, Any], tags: dict[str, str]) -> dict[str, Any]:
    gone, helped = tags.get("TakenOver", "").split(), tags.get("StandIn", "").split()
    summary["players"] = [
        {
            "number": n,
            "name": seat["name"],
            "level": None if str(n) in gone else seat["level"],
            "left": {"player": n, "reason": None, "ply": None} if str(n) in gone else None,
            "helped": str(n) in helped,
        }
        for n, seat in enumerate(summary.pop("seats"), start=1)
    ]
    if outcome := summary["outcome"]:
        outcome |= {"stand_in": str(outcome["winner"]) in gone, "repeated": []}
    return summary


def _with_people(record: str, summary: dict[str, Any]) -> str:
    """Name those who left in place of their stand-ins, since an export gives the stored text."""
    players, outcome = summary["players"], summary["outcome"]
    unnamed = [f'[Player{p["number"]} "cubeline strong"]' for p in players if p["left"]]
    head, gap, moves = record.partition("\n\n")
    lines = []
    for line in head.split("\n"):
        if line.startswith("[Seats "):
            kinds = ",".join(player["level"] or "human" for player in players)
            lines.append(f'[Seats "{kinds}"]')
        elif line.startswith("[Result ") and outcome and outcome["stand_in"]:
            lines += [line, '[WonBy "stand-in"]']
        elif line not in unnamed:
            lines.append(line)
    return "\n".join(lines) + gap + moves


def _least_given(summary: dict[str, Any], tags: dict[str, str], revision: int) -> int:
    """The moves that must have come with a game, since each one played here took a revision."""
    plies: int = summary["plies"]
    played = revision - 1 - ("Termination" in tags) - len(tags.get("TakenOver", "").split())
    if "Seed" in tags and revision > 1:  # the terminal, which first saves after the first move
        played = plies if revision >= _LONG_GAME else played + 1
    return max(plies - max(played, 0), 0)


def _was_earned(
    summary: dict[str, Any], tags: dict[str, str], given: int, score: str | None
) -> bool:
    """Whether the computer really played for *score*, from the empty board."""
    first = next((n for n, seat in enumerate(summary["players"]) if seat["level"]), None)
    return (
        first is not None
        and given <= first < summary["plies"]
        and not tags.keys() & {"Position", "TimeMs", "Nodes"}
        and not (score == "draw" and "Termination" in tags)
    )


def _count_bytes(connection: sqlite3.Connection) -> None:
    """Keep count of the bytes that each visitor stores. The owner ``''`` stands for them all."""
    connection.execute(
        "CREATE TABLE usage (owner TEXT NOT NULL PRIMARY KEY, bytes INTEGER NOT NULL) WITHOUT ROWID"
    )
    _count_table(connection, "games", "owner", "summary", "redo", "record")
    _count_table(connection, "booklets", "owner", "pages", stated="size")
    _count_table(connection, "questions", "owner", "words", "question", "answer")
    _count_table(connection, "puzzle_progress", "owner", "puzzle")
    _count_table(connection, "rooms", "host", "state", "record")


def _count_table(
    connection: sqlite3.Connection, table: str, owner: str, *columns: str, stated: str = ""
) -> None:
    """Count the bytes of these *columns*, and those that the column *stated* gives as a number."""

    def account(row: str) -> str:
        return f"substr({row}.{owner}, 1, instr({row}.{owner} || '/', '/') - 1)"

    def counting(row: str, sign: str, source: str = "") -> list[str]:
        # 200 bytes stand for a row's other columns and its indexes.
        lengths = [f"length(CAST({row}.{name} AS BLOB))" for name in columns]
        size = " + ".join(["200", *lengths, *([f"{row}.{stated}"] if stated else [])])
        return [
            f"INSERT INTO usage SELECT {who}, {sign}({size}) {source}"
            f" WHERE {account(row)} != 'local'"
            " ON CONFLICT (owner) DO UPDATE SET bytes = bytes + excluded.bytes"
            for who in (account(row), "''")
        ]

    for statement in counting(table, "+", f"FROM {table}"):
        connection.execute(statement)
    added = counting("new", "+")
    emptied = f"DELETE FROM usage WHERE owner = {account('old')} AND bytes = 0"
    removed = [*counting("old", "-"), emptied]
    for event, statements in (("insert", added), ("update", added + removed), ("delete", removed)):
        connection.execute(
            f"CREATE TRIGGER {table}_{event} AFTER {event} ON {table}"
            f" BEGIN {'; '.join(statements)}; END"
        )


def _add_booklet_parts_and_pages(connection: sqlite3.Connection) -> None:
    """A booklet's file begins in its column ``data``, and may go on in ``booklet_parts``.

    A booklet with no row in ``booklet_pages`` was read before page layout was known.
    """
    connection.execute(
        """
        CREATE TABLE booklet_pages (
            booklet TEXT NOT NULL REFERENCES booklets ON DELETE CASCADE,
            page INTEGER NOT NULL,  -- from 1
            label TEXT,  -- the number printed on it
            recognised INTEGER NOT NULL,
            unread INTEGER NOT NULL,  -- a picture that was not put through recognition
            sheet TEXT,  -- JSON: the size of a recognised page, and where its lines are
            PRIMARY KEY (booklet, page)
        )
        """
    )
    connection.execute(
        """
        CREATE TABLE booklet_parts (
            booklet TEXT NOT NULL REFERENCES booklets ON DELETE CASCADE,
            start INTEGER NOT NULL,  -- in bytes from the file's beginning
            data BLOB NOT NULL,
            PRIMARY KEY (booklet, start)
        )
        """
    )


def _add_profiles(connection: sqlite3.Connection) -> None:
    """No row moves, since the first profile's owner is the account. Usage is now by account."""
    connection.execute(
        """
        CREATE TABLE profiles (
            owner TEXT NOT NULL PRIMARY KEY,
            account TEXT NOT NULL,
            ids TEXT NOT NULL,  -- with spaces between, its own first
            name TEXT NOT NULL,
            symbol TEXT NOT NULL,
            added INTEGER NOT NULL  -- microseconds since 1970
        )
        """
    )
    connection.execute("CREATE INDEX profiles_by_account ON profiles (account)")
    connection.execute(
        """
        CREATE TABLE lessons (
            owner TEXT NOT NULL,
            name TEXT NOT NULL,
            finished INTEGER NOT NULL,  -- microseconds since 1970
            PRIMARY KEY (owner, name)
        ) WITHOUT ROWID
        """
    )
    connection.execute(
        """
        CREATE TABLE results (
            owner TEXT NOT NULL,
            id TEXT NOT NULL,  -- the game's, where it was played
            played INTEGER NOT NULL,  -- microseconds since 1970
            game TEXT NOT NULL,
            level TEXT NOT NULL,
            strength INTEGER NOT NULL,
            score REAL NOT NULL CHECK (score IN (0, 0.5, 1)),
            PRIMARY KEY (owner, id)
        ) WITHOUT ROWID
        """
    )
    # Why a game is not rated, or null while it is. Nobody knows what help the earlier ones had.
    connection.execute("ALTER TABLE games ADD COLUMN unrated TEXT DEFAULT 'elsewhere'")
    for table in ("games", "booklets", "questions", "puzzle_progress", "rooms"):
        for event in ("insert", "update", "delete"):
            connection.execute(f"DROP TRIGGER {table}_{event}")
    connection.execute("DROP TABLE usage")
    _count_bytes(connection)
    _count_table(connection, "profiles", "owner", "ids", "name")
    _count_table(connection, "lessons", "owner", "name")
    _count_table(connection, "results", "owner", "game", "level")


def _add_cards(connection: sqlite3.Connection) -> None:
    connection.execute(
        """
        CREATE TABLE cards (
            owner TEXT NOT NULL,
            id TEXT NOT NULL,
            updated INTEGER NOT NULL,  -- microseconds since 1970
            learnt INTEGER NOT NULL,  -- this and the next are of a trainer's line
            missed INTEGER,
            schedule TEXT,  -- JSON: FSRS's state, stability and difficulty, and two times
            played TEXT,  -- this and the next are of a mistake
            puzzle TEXT NOT NULL,  -- JSON: a file of puzzles, or empty
            PRIMARY KEY (owner, id)
        )
        """
    )
    _count_table(connection, "cards", "owner", "id", "puzzle")


MIGRATIONS: tuple[Migration, ...] = (
    _add_games,
    _add_booklets_and_questions,
    _add_puzzle_progress,
    _add_rooms,
    _add_accounts,
    _count_bytes,
    _add_booklet_parts_and_pages,
    _add_profiles,
    _add_cards,
)
