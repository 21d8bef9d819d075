"""The lessons that one owner has finished."""

from collections.abc import Sequence

from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.storage.owners import Store, check_quota, stamp

MAX_LESSONS = 1_000
#: What a lesson's name may be. The store does not know which lessons there are.
LESSON_NAME = r"^[A-Za-z0-9_.:-]{1,100}$"


class LessonStore(Store):
    """The lessons that *owner* has finished, by name."""

    table = "lessons"

    def finished(self) -> dict[str, int]:
        """When each was first finished, the earliest first."""
        query = "SELECT name, finished FROM lessons WHERE owner = ? ORDER BY finished, name"
        return dict(self.database.query(query, self.owner))

    def finish(self, name: str) -> None:
        """Note that a lesson has been finished, unless it was before."""
        self.merge([(name, stamp())])

    def merge(self, finished: Sequence[tuple[str, int]]) -> int:
        """Take in lessons that were finished at these times, and give how many were new."""
        with self.database.writing() as connection:
            added = connection.executemany(
                "INSERT OR IGNORE INTO lessons (owner, name, finished) VALUES (?, ?, ?)",
                [(self.owner, *each) for each in finished],
            ).rowcount
            if added:
                check_quota(connection, self.owner, 0)  # they are counted by now
                if self.count(connection) > MAX_LESSONS:
                    why = Text("at most {limit:,} finished lessons are kept", limit=MAX_LESSONS)
                    raise CubelineError(why)
        return added
