"""Answering every error with a ``Problem``, those of FastAPI and of rooms too."""

import json

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from cubeline.api import problems
from cubeline.api.problems import HttpError, invalid, not_json, nothing_at
from cubeline.app.views import Problem
from cubeline.errors import CubelineError
from cubeline.i18n import Text, language_of, quoted
from cubeline.rooms.room import NotYoursError, TooManyError


def language(request: HTTPConnection) -> str:
    """The language to answer *request* in."""
    return language_of(request.headers.get("accept-language"))


def explain(error: CubelineError, language: str) -> tuple[int, Problem]:
    """The status for *error*, and what a visitor who reads *language* is told."""
    status, problem = problems.explain(error, language)
    if isinstance(error, NotYoursError | TooManyError):
        status = 403 if isinstance(error, NotYoursError) else 429
    return status, problem


def respond(request: HTTPConnection, error: CubelineError) -> Response:
    """The response that reports *error*."""
    status, problem = explain(error, language(request))
    return Response(json.dumps(problem.model_dump()), status, media_type="application/json")


def fault() -> HttpError:
    """The error for a fault of our own, which the caller has logged."""
    return HttpError(500, Text("something went wrong in the server; its log says what"))


def install(app: FastAPI) -> None:
    """Have *app* answer every error with a ``Problem``."""

    @app.exception_handler(CubelineError)
    async def ours(request: Request, error: CubelineError) -> Response:
        return respond(request, error)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        return respond(request, invalid(error.errors()[0]))

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        path = request.scope["path"]
        if error.status_code == 405:
            text = Text("{path} does not take {verb}", path=quoted(path), verb=request.method[:20])
            response = respond(request, HttpError(405, text))
            response.headers.update(error.headers or {})
            return response
        # FastAPI's own 400 is for JSON too deep, too long a number or not Unicode.
        return respond(request, not_json() if error.status_code == 400 else nothing_at(path))
