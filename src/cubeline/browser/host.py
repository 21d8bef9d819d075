"""Answering a request in the worker: finding its route, filling its parameters, and replying."""

import logging
import re
from collections.abc import AsyncGenerator, Generator
from contextlib import aclosing
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from inspect import Parameter, iscoroutinefunction, signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast, get_args, get_origin
from urllib.parse import parse_qs, unquote

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_json

from cubeline.api import FIRST_SUBJECTS, SUBJECTS, problems
from cubeline.api.jobs import Jobs
from cubeline.api.problems import HttpError
from cubeline.api.routing import Reply, Route, Upload, body_limit, reply
from cubeline.app.requests import SubjectRequest
from cubeline.app.user import User
from cubeline.browser.database import BrowserDatabase
from cubeline.browser.jobs import Event, WorkerJobs, load, tell
from cubeline.errors import CubelineError
from cubeline.i18n import Text, language_of

if TYPE_CHECKING:
    from cubeline.app.questions import Situation

#: The routes that need no pack but the first, so that a game can begin while the rest loads.
#: :mod:`cubeline.site.rehearsal` plays them all, to find what goes in that pack.
FIRST_GAME = frozenset(
    {
        *("engine", "look", "create_game", "list_games", "get_game", "rematch", "threats"),
        *("play_move", "computer_move", "undo", "redo", "agree_draw", "resign"),
        *("create_link_game", "open_link", "keep_link", "mark_sent", "offer_draw", "delete_game"),
        *("list_profiles", "list_ratings"),
    }
)

_log = logging.getLogger("cubeline.browser")


class Host:
    """Answers one person's requests, from the database in *folder*."""

    def __init__(self, folder: str) -> None:
        self.database = BrowserDatabase(Path(folder))

    def forget(self) -> None:
        """The worker has changed the database's file."""
        self.database.forget()

    def answer(
        self, method: str, target: str, language: str, body: bytes | memoryview
    ) -> Generator[Event, Any, None]:
        """The events of a request for *target*, which is what follows ``/api/`` in an address.

        Closing the generator abandons the work.
        """
        yield from self._answer(method, target, language_of(language), bytes(body)).__await__()

    async def _answer(self, method: str, target: str, language: str, body: bytes) -> None:
        jobs = WorkerJobs(User(self.database, language=language), self.database)
        try:
            given = await _call(jobs, method, target, body)
        except Exception as error:
            if not isinstance(error, CubelineError):
                _log.exception("A request failed. This is a fault in cubeline.")
                why = Text("something went wrong; the browser's console says what")
                error = HttpError(500, why)
            status, problem = problems.explain(error, language)
            given = reply(problem, status)
        headers = {"content-type": given.media_type, **given.headers}
        await tell("head", given.status, list(headers.items()))
        if isinstance(given.content, bytes):
            await tell("body", given.content)
            return
        try:
            async with aclosing(cast(AsyncGenerator[bytes, None], given.content)) as chunks:
                async for chunk in chunks:
                    await tell("body", chunk)
        except Exception:
            _log.exception("A reply broke off.")
            await tell("fail")


async def _call(jobs: WorkerJobs, method: str, target: str, body: bytes) -> Reply:
    path, _, query = f"/{target}".partition("?")
    limit, too_large = body_limit(method, f"/api{path}")
    if len(body) > limit:
        raise HttpError(413, too_large)
    route, named = await _find(method, unquote(path))
    texts = parse_qs(query, keep_blank_values=True) | {name: [named[name]] for name in named}
    if profile := texts.get("profile", [""])[-1]:
        jobs = replace(jobs, user=await jobs.run(partial(jobs.user.as_profile, profile)))
    values = {each.name: _value(each, jobs, texts, body) for each in _parameters(route.function)}
    if iscoroutinefunction(route.function):
        found = await route.function(**values)
    else:
        found = await jobs.run(partial(route.function, **values))
    if isinstance(found, Reply):
        return found
    return Reply(b"" if found is None else to_json(found), status=route.status)


async def _find(method: str, path: str) -> tuple[Route, dict[str, str]]:
    """The route, once its packs are there, and the parts of the *path* that it names."""
    for subject in SUBJECTS:
        if subject not in FIRST_SUBJECTS:
            await load("search", "library")
        for pattern, route in _routes(subject):
            if route.method == method and (found := pattern.fullmatch(path)):
                if route.function.__name__ not in FIRST_GAME:
                    await load("search", "library")
                if subject == "booklets" and route.function.__name__ != "list_booklets":
                    await load("pdf")
                if route.function.__name__ == "draw_picture" and found["format"] != "svg":
                    await load("pdf")
                return route, found.groupdict()
    raise problems.nothing_at(f"/api{path}")


@cache
def _routes(subject: str) -> list[tuple[re.Pattern[str], Route]]:
    routes: list[Route] = import_module(f"cubeline.api.{subject}").router.routes
    return [(re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", r.path)), r) for r in routes]


@cache
def _parameters(function: Any) -> list[Parameter]:
    return list(signature(function).parameters.values())


def _value(wanted: Parameter, jobs: WorkerJobs, texts: dict[str, list[str]], body: bytes) -> object:
    kind, name = wanted.annotation, wanted.name
    provided: dict[object, object] = {User: jobs.user, Jobs: jobs, Upload: body}
    if kind in provided:
        return provided[kind]
    if name == "situate":
        return partial(_situate, jobs)
    try:
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return kind.model_validate_json(body)
        if name in texts:
            return _adapter(kind).validate_python(
                texts[name] if _is_list(kind) else texts[name][-1]
            )
    except ValidationError as error:
        first = error.errors()[0]
        place = ("query", name) if name in texts else ("body",)
        raise problems.invalid({**first, "loc": (*place, *first["loc"])}) from None
    if wanted.default is Parameter.empty:
        raise problems.invalid({"type": "missing", "loc": ("query", name)})
    return wanted.default


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _is_list(kind: Any) -> bool:
    return get_origin(kind) is list or any(map(_is_list, get_args(kind)))


async def _situate(jobs: WorkerJobs, body: SubjectRequest) -> "Situation":
    from cubeline.app import questions

    return await jobs.run(lambda: questions.situation(jobs.user, body))
