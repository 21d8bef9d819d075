"""One owner's questions and answers."""

import csv
import io
import json
import sqlite3
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from cubeline.errors import CubelineError
from cubeline.i18n import Text, printable, quoted
from cubeline.rules.catalogue import find
from cubeline.storage.database import MissingError
from cubeline.storage.owners import Store, check_quota, moment, new_id, stamp, stamp_of

#: What one owner may keep. Past it, a question is refused: none is dropped to make room.
MAX_QUESTIONS = 10_000
MAX_SEARCH = 500

_COLUMNS = "id, game, question, answer, asked"
#: Those columns, then ``bare_game`` and ``words``.
_Row = tuple[str, str, str, str, int, str, str]
_CSV_COLUMNS = (
    *("id", "asked", "game", "question", "answer", "declined", "rules", "sources"),
    *("verdict", "certainty", "choices", "understood"),
)
# The keys that answers have gained since the first of them were stored.
_LATER_KEYS = {"verdict": None, "certainty": None, "choices": (), "context": None}
_PLAIN = str.maketrans({"œ": "oe", "æ": "ae", "’": "'", "‘": "'", "′": "'"})


@dataclass(frozen=True, slots=True)
class StoredQuestion:
    """A question about *game*, options included, and the JSON of the answer that it was given."""

    id: str
    game: str
    question: str
    answer: dict[str, Any]
    asked: datetime

    def as_json(self) -> dict[str, Any]:
        """The answer's keys, with ``id``, ``asked``, ``game`` and ``question``."""
        own = {"id": self.id, "asked": self.asked.isoformat(), "game": self.game}
        lacking = {key: value for key, value in _LATER_KEYS.items() if key not in self.answer}
        return {**own, "question": self.question, **self.answer, **lacking}


class QuestionStore(Store):
    """The questions that *owner* has asked."""

    table = "questions"
    missing = Text("this question is not in your history; it may have been deleted")

    def add(self, game: str, question: str, answer: Mapping[str, Any]) -> StoredQuestion:
        """Keep a question and its answer."""
        asked = StoredQuestion(new_id(), game, question, dict(answer), moment(stamp()))
        row = _row_of(asked)
        with self.database.writing() as connection:
            self._insert(connection, [row])
        return _asked(row[:5])

    def merge(self, questions: Sequence[StoredQuestion]) -> int:
        """Keep those of *questions* that were not asked here at that instant, and count them."""
        rows = [_row_of(replace(asked, id=new_id())) for asked in questions]
        query = "SELECT 1 FROM questions WHERE owner = ? AND asked = ? AND question = ?"
        with self.database.writing() as connection:
            new = [
                row
                for (asked, question), row in {(row[4], row[2]): row for row in rows}.items()
                if not self._select(connection, query, self.owner, asked, question)
            ]
            if new:
                self._insert(connection, new)
        return len(new)

    def _insert(self, connection: sqlite3.Connection, rows: Sequence[_Row]) -> None:
        if self.count(connection) + len(rows) > MAX_QUESTIONS:
            raise CubelineError(
                Text(
                    "your history holds at most {limit} questions; export it and clear it",
                    limit=MAX_QUESTIONS,
                )
            )
        check_quota(connection, self.owner, sum(len(row[3]) + len(row[6]) for row in rows))
        connection.executemany(
            f"INSERT INTO questions ({_COLUMNS}, bare_game, words, owner)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(*row, self.owner) for row in rows],
        )

    def everything(self) -> Iterator[StoredQuestion]:
        """Every question, oldest first. No transaction stays open while one is being used."""
        query = "SELECT id FROM questions WHERE owner = ? ORDER BY asked, rowid"
        for (question_id,) in self.database.query(query, self.owner):
            with suppress(MissingError):
                yield self.get(question_id)

    def search(
        self, text: str = "", game: str | None = None, offset: int = 0, limit: int = 50
    ) -> tuple[list[StoredQuestion], int]:
        """Some of the questions that match, latest first, and how many match in all.

        Each word of *text* must be in the question or its answer, case and accents aside. An id
        finds its question.
        """
        where, values = self._matching(text, game)
        limit, offset = (min(max(number, 0), MAX_QUESTIONS) for number in (limit, offset))
        with self.database.reading() as connection:
            (total,) = connection.execute(f"SELECT count(*) {where}", values).fetchone()
            rows = connection.execute(
                f"SELECT {_COLUMNS} {where} ORDER BY asked DESC, rowid DESC LIMIT ? OFFSET ?",
                (*values, limit, offset),
            ).fetchall()
        return [_asked(row) for row in rows], total

    def get(self, question_id: str) -> StoredQuestion:
        """The question with this id."""
        return _asked(self._row(question_id, _COLUMNS))

    def clear(self, text: str = "", game: str | None = None) -> int:
        """Erase every question, or those that :meth:`search` finds, and say how many."""
        if not self.search(text, game, limit=0)[1]:
            return 0
        where, values = self._matching(text, game)
        with self.database.writing() as connection:
            return connection.execute(f"DELETE {where}", values).rowcount

    def export(
        self, format: Literal["json", "csv"], text: str = "", game: str | None = None
    ) -> bytes:
        """A file of every question, or of those that :meth:`search` finds, oldest first."""
        if format not in ("json", "csv"):
            raise CubelineError(
                Text("a history is exported as json or csv, not {format}", format=quoted(format))
            )
        found = self.search(text, game, limit=MAX_QUESTIONS)[0][::-1]
        if format == "csv":
            return _csv(found)
        listed = json.dumps([asked.as_json() for asked in found], indent=2, ensure_ascii=False)
        return f"{listed}\n".encode(errors="backslashreplace")

    def _matching(self, text: str, game: str | None) -> tuple[str, list[str]]:
        if len(text) > MAX_SEARCH:
            raise CubelineError(Text("a search has at most {limit} characters", limit=MAX_SEARCH))
        words = sorted(set(_fold(text).split()))[:MAX_SEARCH]
        has_words = " AND ".join(["instr(words, ?)"] * len(words)) or "1"
        where = f"FROM questions WHERE owner = ? AND (id = ? OR {has_words})"
        values = [self.owner, _storable(text), *words]
        if game is None:
            return where, values
        return f"{where} AND bare_game = ?", [*values, find(game).name]


def _row_of(asked: StoredQuestion) -> _Row:
    question, answer = _storable(asked.question), asked.answer
    questions = "\n".join(dict.fromkeys([question, _understood(answer)]))
    words = _fold(f"{questions}\n{answer.get('answer', '')}")
    row = asked.id, _storable(asked.game), question, json.dumps(answer), stamp_of(asked.asked)
    return *row, find(asked.game).name, words


def _understood(answer: Mapping[str, Any]) -> str:
    """The question in full, which a follow-up such as "why?" is not."""
    return _storable((answer.get("context") or {}).get("question", ""))


def _storable(text: str) -> str:
    """Arguments in a wrong encoding reach us as lone surrogates, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()


def _fold(text: str) -> str:
    apart = unicodedata.normalize("NFKD", _storable(text).casefold().translate(_PLAIN))
    return "".join(char for char in apart if not unicodedata.combining(char))


def _asked(row: Sequence[Any]) -> StoredQuestion:
    question_id, game, question, answer, asked = row
    return StoredQuestion(question_id, game, question, json.loads(answer), moment(asked))


def _csv(questions: Sequence[StoredQuestion]) -> bytes:
    file = io.StringIO()
    # Every cell is quoted, for the spreadsheets that split at semicolons too.
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(_CSV_COLUMNS)
    for asked in questions:
        answer = asked.answer
        cells = (
            asked.id,
            asked.asked.isoformat(timespec="seconds"),
            asked.game,
            asked.question,
            answer.get("answer", ""),
            "yes" if answer.get("declined") else "no",
            " ".join(answer.get("rules", ())),
            " | ".join(map(_citation, answer.get("sources", ()))),
            answer.get("verdict") or "",
            answer.get("certainty") or "",
            " | ".join(answer.get("choices", ())),
            _understood(answer),
        )
        writer.writerow(map(_inert, cells))
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _citation(source: Mapping[str, Any]) -> str:
    page = source.get("label") or source.get("page")
    place = f"page {page}" if page else source.get("section")
    return f"{source.get('kind')}: {source.get('title')}" + (f", {place}" if place else "")


def _inert(cell: str) -> str:
    """*cell* on one line, with an apostrophe wherever a spreadsheet could start a formula."""
    parts = printable(" ".join(cell.split())).split(";")
    starts = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(starts) else part for part in parts)
