"""Giving routes to FastAPI, with what they ask for: the visitor's things, and their turn."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial, update_wrapper, wraps
from inspect import Parameter, iscoroutinefunction, signature
from typing import Annotated, Any, get_args, get_origin

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.requests import HTTPConnection

from cubeline.api.jobs import Jobs
from cubeline.api.routing import BYTES, Reply, Router, Upload, reply
from cubeline.app.user import User
from cubeline.rooms.room import Visitor
from cubeline.server import problems
from cubeline.server.jobs.runner import ScheduledJobs
from cubeline.server.jobs.scheduler import Requester
from cubeline.server.rooms.manager import RoomManager
from cubeline.storage.owners import is_id

_request_jobs: ContextVar[ScheduledJobs] = ContextVar("request_jobs")
_UPLOAD = {"requestBody": {"required": True, "content": {"application/octet-stream": BYTES}}}


def new_router() -> APIRouter:
    """A router whose plain ``def`` routes run, and write their reply, in their visitor's turn.

    FastAPI would give them to a pool of threads that serves whoever came first.
    """
    return APIRouter(route_class=_ScheduledRoute, dependencies=[Depends(_jobs)])


class _ScheduledRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        def answer(values: dict[str, object]) -> object:
            found = endpoint(**values)
            return reply(found, self.status_code or 200) if isinstance(found, BaseModel) else found

        @wraps(endpoint)
        async def scheduled(**values: object) -> object:
            if iscoroutinefunction(endpoint):
                found = await endpoint(**values)
            else:
                found = await _request_jobs.get().run(partial(answer, values))
            return _response(found) if isinstance(found, Reply) else found

        super().__init__(path, scheduled, **options)


def _response(given: Reply) -> Response:
    if isinstance(given.content, bytes):
        return Response(given.content, given.status, given.headers, given.media_type)
    return StreamingResponse(given.content, given.status, given.headers, given.media_type)


def served(router: Router, provided: dict[object, object]) -> APIRouter:
    """*router* for FastAPI. *provided* has the dependency for any annotation that needs rooms."""
    provided = provided | {User: UserDep, Jobs: JobsDep, Upload: Annotated[bytes, Depends(_body)]}
    fastapi_router = new_router()
    for method, path, function, status, options in router.routes:
        declared = signature(function)
        kinds = [each.annotation for each in declared.parameters.values()]
        defaults: dict[str, Any] = {"openapi_extra": _UPLOAD if Upload in kinds else None}
        if declared.return_annotation is Reply and "response_model" not in options:
            defaults |= {"response_model": None, "response_class": Response}
        parameters = [_parameter(each, provided) for each in declared.parameters.values()]
        endpoint: Any = update_wrapper(partial(function), function)
        endpoint.__signature__ = declared.replace(parameters=parameters)
        fastapi_router.add_api_route(
            path, endpoint, methods=[method], status_code=status, **defaults | options
        )
    return fastapi_router


def _parameter(declared: Parameter, provided: dict[object, object]) -> Parameter:
    kind = declared.annotation
    if get_origin(kind) is Annotated:  # or FastAPI would look for a list in the body
        value, field = get_args(kind)
        kind = Annotated[value, *field.metadata, Query(description=field.description)]
    return declared.replace(annotation=provided.get(kind, kind))


async def _jobs(connection: HTTPConnection) -> ScheduledJobs:
    requester = Requester(connection.state.client, connection.state.owner)
    _request_jobs.set(connection.app.state.jobs.of(requester))
    return _request_jobs.get()


async def _user(request: Request, jobs: Annotated[ScheduledJobs, Depends(_jobs)]) -> User:
    user = User(request.app.state.database, request.state.owner, problems.language(request))
    profile = request.query_params.get("profile")
    return await jobs.run(partial(user.as_profile, profile)) if profile else user


async def _body(request: Request) -> bytes:
    return await request.body()


async def _rooms(connection: HTTPConnection) -> RoomManager:
    rooms: RoomManager = connection.app.state.rooms
    return rooms


async def _visitor(connection: HTTPConnection) -> Visitor:
    state, profile = connection.state, connection.query_params.get("profile", "")
    return Visitor(state.holder, state.owner, profile if is_id(profile) else "")


UserDep = Annotated[User, Depends(_user)]
JobsDep = Annotated[ScheduledJobs, Depends(_jobs)]
RoomsDep = Annotated[RoomManager, Depends(_rooms)]
VisitorDep = Annotated[Visitor, Depends(_visitor)]
