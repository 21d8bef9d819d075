"""The person who acts: their language, and the things that they keep.

Listing those things is one call to a store, so the terminal, which prints them as they are stored,
reads them here. It takes their types from here too.
"""

from dataclasses import dataclass, replace
from typing import Self

from cubeline.app import pacing
from cubeline.storage.booklets import BookletStore
from cubeline.storage.booklets import StoredBooklet as StoredBooklet
from cubeline.storage.cards import CardStore
from cubeline.storage.database import Database
from cubeline.storage.games import GameStore
from cubeline.storage.games import GameSummary as GameSummary
from cubeline.storage.games import SavedGame as SavedGame
from cubeline.storage.history import QuestionStore
from cubeline.storage.history import StoredQuestion as StoredQuestion
from cubeline.storage.lessons import LessonStore
from cubeline.storage.owners import LOCAL, account_of
from cubeline.storage.profiles import ProfileStore
from cubeline.storage.progress import ProgressStore
from cubeline.storage.results import ResultStore


@dataclass(frozen=True, slots=True)
class User:
    """Someone whose things are in *database* under *owner*, and who reads *language*."""

    database: Database
    owner: str = LOCAL
    language: str = "en"

    @property
    def account(self) -> str:
        """The device or visitor that they are a profile of."""
        return account_of(self.owner)

    @property
    def profiles(self) -> ProfileStore:
        """All who share their account."""
        return ProfileStore(self.database, self.account)

    def as_profile(self, profile_id: str) -> Self:
        """The profile of their account that has this id."""
        return replace(self, owner=self.profiles.owner_of(profile_id))

    @property
    def lessons(self) -> LessonStore:
        """The lessons that they have finished."""
        return LessonStore(self.database, self.owner)

    @property
    def results(self) -> ResultStore:
        """The results of their rated games."""
        return ResultStore(self.database, self.owner)

    @property
    def games(self) -> GameStore:
        """Their saved games."""
        return GameStore(self.database, self.owner)

    @property
    def history(self) -> QuestionStore:
        """Their questions and the answers."""
        return QuestionStore(self.database, self.owner)

    @property
    def booklets(self) -> BookletStore:
        """The rule booklets, which all the profiles of an account share."""
        return BookletStore(self.database, self.account)

    @property
    def progress(self) -> ProgressStore:
        """How far they have got with each puzzle."""
        return ProgressStore(self.database, self.owner)

    @property
    def cards(self) -> CardStore:
        """The trainer's lines that they have tried, and their own mistakes."""
        return CardStore(self.database, self.owner)

    def load_game(self, game_id: str, revision: int | None = None) -> SavedGame:
        """One of their games, which must be at *revision* if that is given."""
        if self.games.size(game_id) > pacing.LONG_RECORD:
            pacing.expect_long_work()
        return self.games.get(game_id, revision)
