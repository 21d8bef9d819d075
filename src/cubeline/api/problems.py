"""Turning whatever goes wrong into a ``Problem`` in the visitor's language."""

from collections.abc import Mapping
from typing import Any

from cubeline.app.views import Problem
from cubeline.errors import CubelineError
from cubeline.i18n import Text, quoted, sentence
from cubeline.storage.database import (
    DiskFullError,
    MissingError,
    QuotaError,
    StaleError,
    StorageError,
)
from cubeline.storage.owners import NoProfileError

_MEANINGS = {
    400: "The request cannot be read.",
    401: "The key is not this server's.",
    403: "The request is for an unknown host, comes from another site, or is for a room's host.",
    404: "The visitor has no such game, question, booklet or room.",
    408: "The body stopped arriving.",
    409: "The revision is not the latest.",
    410: "The visitor has no profile with the id that the query's `profile` gives.",
    413: "The body is too large.",
    422: "A value is wrong, or the rules do not allow this.",
    429: "Too much work is under way, or too many rooms are open.",
    503: "The database or the engine cannot be used, or the server is stopping.",
    507: "The disk is full or read-only, or the visitor's space is. Nothing was changed.",
}
#: The first kind that an error is of gives its status.
_STATUSES = {
    MissingError: 404,
    StaleError: 409,
    NoProfileError: 410,
    QuotaError: 507,
    DiskFullError: 507,
    StorageError: 503,
}


class HttpError(CubelineError):
    """An error with its own HTTP status."""

    def __init__(self, status: int, text: Text) -> None:
        super().__init__(text)
        self.status = status


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """These errors, as a route's ``responses``."""
    return {status: {"model": Problem, "description": _MEANINGS[status]} for status in statuses}


def explain(error: CubelineError, language: str) -> tuple[int, Problem]:
    """The status for *error*, and what a visitor who reads *language* is told."""
    text = error.text
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
    if isinstance(error, HttpError):
        status = error.status
    elif isinstance(error, StorageError) and not isinstance(error, QuotaError):
        why = error.why  # a visitor is not told where the file is
        text = Text("the database cannot be used, so nothing was changed: {why}", why=why)
    return status, Problem(message=sentence(text, language), rule=getattr(error, "rule", None))


def nothing_at(path: str) -> HttpError:
    """The error for an address that leads nowhere."""
    return HttpError(404, Text("there is nothing at {path}", path=quoted(path)))


def not_json() -> HttpError:
    """The error for a body that cannot be parsed."""
    return HttpError(400, Text("the request's body cannot be read as JSON"))


def invalid(error: Mapping[str, Any]) -> HttpError:
    """One of Pydantic's errors in our own words."""
    if error["type"] == "json_invalid":
        return not_json()
    field = ".".join(map(str, error["loc"][1:]))
    if not field and error["type"] == "string_unicode":
        return HttpError(422, Text("a field's name holds broken Unicode"))
    if not field:
        return HttpError(422, Text("the request's body must be a JSON object (application/json)"))
    why = _fault(error["type"], error.get("ctx", {}))
    return HttpError(422, Text("the field {field} {fault}", field=quoted(field), fault=why))


def _fault(kind: str, context: Mapping[str, Any]) -> Text:
    match kind:
        case "missing":
            return Text("is missing")
        case "extra_forbidden":
            return Text("is not one that this request takes")
        case "string_type":
            return Text("must be text")
        case "int_type" | "int_parsing":
            return Text("must be a whole number")
        case "bool_type":
            return Text("must be true or false")
        case "list_type":
            return Text("must be a list")
        case "model_type" | "model_attributes_type":
            return Text("must be an object")
        case "string_too_long":
            return Text("has at most {limit:,} characters", limit=context["max_length"])
        case "too_long":
            return Text("has at most {limit:,} items", limit=context["max_length"])
        case "greater_than_equal":
            return Text("must be at least {limit:,}", limit=context["ge"])
        case "less_than_equal":
            return Text("must be at most {limit:,}", limit=context["le"])
        case "literal_error":
            words = ", ".join(context["expected"].split("'")[1::2])
            return Text("must be one of {words}", words=words)
        case "string_pattern_mismatch" | "string_unicode":
            return Text("may not hold control characters or broken Unicode")
    return Text("is not valid")
