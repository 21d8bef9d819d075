"""Profiles, and the ratings of the one in use."""

from cubeline.api.problems import documented
from cubeline.api.routing import Router
from cubeline.app import profiles, ratings
from cubeline.app.profiles import ProfileRequest
from cubeline.app.user import User
from cubeline.rules import load

router = Router()


@router.get("/profiles")
def list_profiles(user: User) -> profiles.ProfilesView:
    """The visitor's profiles, and which of them is in use."""
    return profiles.list_profiles(user)


@router.post("/profiles", status=201, responses=documented(507))
def add_profile(user: User, body: ProfileRequest) -> profiles.ProfileView:
    """Add a profile. The first one has all that the visitor had."""
    return profiles.add(user, body)


@router.post("/profiles/{id}", responses=documented(404, 507))
def change_profile(user: User, id: str, body: ProfileRequest) -> profiles.ProfileView:
    """Give a profile another name or symbol."""
    return profiles.change(user, id, body)


@router.delete("/profiles/{id}", responses=documented(404, 507))
def delete_profile(user: User, id: str) -> None:
    """Delete a profile, and all that it has, for good."""
    profiles.delete(user, id)


@router.get("/head-to-head")
def head_to_head(user: User) -> list[profiles.HeadToHeadView]:
    """The results of the games in which two or more of the visitor's profiles had seats."""
    return profiles.head_to_head(user)


@router.get("/ratings")
def list_ratings(user: User, game: str | None = None) -> list[ratings.RatingView]:
    """The ratings of the profile in use, or its rating in `game`, with the level that suits."""
    return ratings.list_ratings(user, load(game) if game else None)
