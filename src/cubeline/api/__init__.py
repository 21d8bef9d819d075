"""The routes that the page calls, for whichever host answers it: a server, or the page's worker.

Each parses a request, calls :mod:`cubeline.app`, and gives the reply. A route's name and docstring
are its id and description in the OpenAPI document. A plain ``def`` is one piece of quick work. An
``async def`` gives its work to the host's :class:`~.jobs.Jobs` itself, and awaits nothing else.
"""

#: The modules whose routes a first game needs.
FIRST_SUBJECTS = ("games", "links", "profiles")
#: All the modules that have a ``router``.
SUBJECTS = (
    *FIRST_SUBJECTS,
    "analysis",
    "learning",
    "practice",
    "questions",
    "booklets",
    "archives",
    "pictures",
)
