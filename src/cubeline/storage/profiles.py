"""The people who share one account: a device, a visitor's browser, or the server's key.

The first profile's things are stored under the account's own name, so all that was there before
there were profiles is theirs. Until someone gives a name there is no row, and that owner is the
only one. Every other profile is the owner ``ACCOUNT/ID``.
"""

import json
import sqlite3
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from cubeline.errors import CubelineError
from cubeline.i18n import Text, quoted
from cubeline.storage import owners
from cubeline.storage.database import Database, MissingError
from cubeline.storage.owners import NO_PROFILE, NoProfileError, check_quota, new_id, stamp

Symbol: TypeAlias = Literal[
    "star", "heart", "sun", "moon", "leaf", "bolt",
    "drop", "crown", "fish", "cat", "rocket", "note",
]  # fmt: skip

MAX_PROFILES = 40
#: The ids that one profile keeps, its own included.
MAX_IDS = 50


@dataclass(frozen=True, slots=True)
class Profile:
    """Someone with a name and a symbol."""

    #: Its id, and then those of the profiles from elsewhere that turned out to be the same person.
    ids: tuple[str, ...]
    name: str
    symbol: Symbol
    #: Where its things are stored. Empty until it is stored itself.
    owner: str = ""

    @property
    def id(self) -> str:
        """What requests and games know it by."""
        return self.ids[0]

    def is_called(self, name: str) -> bool:
        """Whether *name* is its name, whatever the letter case and spacing."""
        return _folded(name) == _folded(self.name)


def _folded(name: str) -> list[str]:
    return unicodedata.normalize("NFKC", name).casefold().split()


def _all(connection: sqlite3.Connection, account: str) -> list[Profile]:
    rows = connection.execute(
        "SELECT ids, name, symbol, owner FROM profiles WHERE account = ?"
        " ORDER BY owner != account, added, owner",
        (account,),
    )
    return [Profile(tuple(ids.split()), *rest) for ids, *rest in rows]


def _with_id(profiles: Sequence[Profile], *ids: str) -> Profile | None:
    return next((each for each in profiles if not set(ids).isdisjoint(each.ids)), None)


def _put(connection: sqlite3.Connection, profile: Profile) -> Profile:
    owner = profile.owner
    connection.execute(
        "INSERT INTO profiles (owner, account, ids, name, symbol, added) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (owner) DO UPDATE"
        " SET ids = excluded.ids, name = excluded.name, symbol = excluded.symbol",
        (
            *(owner, owners.account_of(owner), " ".join(profile.ids)),
            *(profile.name, profile.symbol, stamp()),
        ),
    )
    return profile


def _adopt(connection: sqlite3.Connection, account: str, given: Profile) -> tuple[Profile, bool]:
    """The profile of *account* that has an id of *given*, or else its name, and if it is new."""
    here = _all(connection, account)
    named = (each for each in here if each.is_called(given.name))
    if same := _with_id(here, *given.ids) or next(named, None):
        unknown = [each for each in given.ids if not _with_id(here, each)]
        return _put(connection, replace(same, ids=(*same.ids, *unknown)[:MAX_IDS])), False
    owner = f"{account}/{given.id}" if here else account
    return _put(connection, replace(given, owner=owner)), True


class ProfileStore:
    """The profiles of *account*. No method reaches another account's."""

    def __init__(self, database: Database, account: str) -> None:
        self.database, self.account = database, account

    def all(self) -> list[Profile]:
        """Every profile, in the order in which they were added."""
        with self.database.reading() as connection:
            return _all(connection, self.account)

    def owner_of(self, profile_id: str) -> str:
        """Where the things of the profile with this id are stored."""
        if not (found := _with_id(self.all(), profile_id)):
            raise NoProfileError(NO_PROFILE)
        return found.owner

    def add(self, name: str, symbol: Symbol) -> Profile:
        """Store a new profile. The first one has all that the account had."""
        with self.database.writing() as connection:
            self._check_name(connection, name)
            return self._adopt(connection, Profile((new_id(),), name, symbol))[0]

    def adopt(self, given: Profile) -> tuple[Profile, bool]:
        """The profile here that one from elsewhere is, and whether it had to be added."""
        with self.database.writing() as connection:
            return self._adopt(connection, given)

    def change(self, profile_id: str, name: str, symbol: Symbol) -> Profile:
        """Give a profile another name or symbol."""
        with self.database.writing() as connection:
            profile = self._get(connection, profile_id)
            self._check_name(connection, name, profile)
            return _put(connection, replace(profile, name=name, symbol=symbol))

    def remove(self, profile_id: str) -> None:
        """Erase a profile with all that it has. If it was the first, the second takes its place."""
        with self.database.writing() as connection:
            owner = self._get(connection, profile_id).owner
            for table in (*owners.TABLES, "profiles"):
                connection.execute(f"DELETE FROM {table} WHERE owner = ?", (owner,))
            if owner == self.account and (others := _all(connection, owner)):
                owners.move(connection, others[0].owner, into=owner)
                query = "UPDATE profiles SET owner = account WHERE owner = ?"
                connection.execute(query, (others[0].owner,))

    def keeper_of(self, game_ids: Sequence[str]) -> str | None:
        """The owner that has the most of the games that began under these ids, if any has one."""
        query = (
            "SELECT owner FROM games JOIN profiles USING (owner) WHERE account = ?"
            " AND coalesce(origin, id) IN (SELECT value FROM json_each(?))"
            " GROUP BY owner ORDER BY count(*) DESC LIMIT 1"
        )
        rows = self.database.query(query, self.account, json.dumps(game_ids))
        return str(rows[0][0]) if rows else None

    def shared_games(self) -> Iterator[dict[str, Any]]:
        """The summary of each finished game with seats of profiles, played from its first move.

        A game that several of them keep comes once.
        """
        query = (
            "SELECT summary, max(updated) FROM games JOIN profiles USING (owner)"
            " WHERE account = ? AND finished AND NOT given AND instr(summary, '\"profiles\": ')"
            " GROUP BY coalesce(nullif(origin, ''), id)"
        )
        return (json.loads(summary) for summary, _ in self.database.query(query, self.account))

    def _get(self, connection: sqlite3.Connection, profile_id: str) -> Profile:
        if not (found := _with_id(_all(connection, self.account), profile_id)):
            raise MissingError(NO_PROFILE)
        return found

    def _adopt(self, connection: sqlite3.Connection, given: Profile) -> tuple[Profile, bool]:
        profile, is_new = _adopt(connection, self.account, given)
        if is_new:
            check_quota(connection, self.account, 0)  # it is counted by now
            if len(_all(connection, self.account)) > MAX_PROFILES:
                why = Text("you can have at most {limit} profiles; delete one", limit=MAX_PROFILES)
                raise CubelineError(why)
        return profile, is_new

    def _check_name(
        self, connection: sqlite3.Connection, name: str, own: Profile | None = None
    ) -> None:
        if not _folded(name):
            raise CubelineError(Text("a profile needs a name"))
        for other in _all(connection, self.account):
            if other != own and other.is_called(name):
                raise CubelineError(
                    Text("{name} has a profile already; choose another name", name=quoted(name))
                )


def recipient(connection: sqlite3.Connection, address: str) -> str | None:
    """The owner that ``ACCOUNT`` or ``ACCOUNT/ID`` stands for now, unless it has been deleted.

    An account that has no profiles, as after :func:`merge`, takes what was meant for any of them.
    """
    account, _, profile_id = address.partition("/")
    if not profile_id or not (here := _all(connection, account)):
        return account
    found = _with_id(here, profile_id)
    return found.owner if found else None


def merge(database: Database, account: str, *, into: str) -> None:
    """Move all that *account* has, whatever the limits.

    Each of its profiles joins the same person's, or is added. Without any, all goes to the first.
    """
    tables = (*owners.TABLES, "booklets", "profiles")
    anything = " UNION ALL ".join(f"SELECT 1 FROM {table} WHERE owner = :old" for table in tables)
    with database.reading() as connection:
        if not connection.execute(f"{anything} LIMIT 1", {"old": account}).fetchall():
            return
    with database.writing() as connection:
        for profile in _all(connection, account):
            owners.move(connection, profile.owner, into=_adopt(connection, into, profile)[0].owner)
        owners.move(connection, account, into=into)
        connection.execute("UPDATE booklets SET owner = ? WHERE owner = ?", (into, account))
        connection.execute("DELETE FROM profiles WHERE account = ?", (account,))
