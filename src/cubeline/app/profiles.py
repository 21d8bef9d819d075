"""Who is playing: the profiles on a device, and who has beaten whom."""

from collections import Counter, defaultdict
from itertools import permutations

from pydantic import Field

from cubeline.app.requests import Name, RequestModel
from cubeline.app.user import User
from cubeline.app.views import View
from cubeline.session import GameSession
from cubeline.storage.profiles import Symbol


class ProfileRequest(RequestModel):
    """What a profile is to be called, and shown as."""

    name: Name
    symbol: Symbol


class ProfileView(View):
    """One of the people who play on a device."""

    id: str = Field(description="Add `profile=ID` to any request's query to act as them.")
    name: str
    symbol: Symbol


class ProfilesView(View):
    """Every profile, the first one first. There is none until someone gives a name."""

    profiles: list[ProfileView]
    current: str | None = Field(description="The id of the one that the request was made as.")


class HeadToHeadView(View):
    """One profile's results in its games with another. Both are given by id."""

    profile: str
    against: str
    wins: int
    draws: int
    losses: int


def list_profiles(user: User) -> ProfilesView:
    """The profiles that the user is one of."""
    profiles = user.profiles.all()
    current = next((each.id for each in profiles if each.owner == user.owner), None)
    return ProfilesView(profiles=list(map(ProfileView.of, profiles)), current=current)


def add(user: User, request: ProfileRequest) -> ProfileView:
    """Add a profile. The first one has all that was stored before."""
    return ProfileView.of(user.profiles.add(request.name.strip(), request.symbol))


def change(user: User, profile_id: str, request: ProfileRequest) -> ProfileView:
    """Give a profile another name or symbol. Its games keep the name that they began with."""
    return ProfileView.of(user.profiles.change(profile_id, request.name.strip(), request.symbol))


def delete(user: User, profile_id: str) -> None:
    """Delete a profile, and all that it has, for good."""
    user.profiles.remove(profile_id)


def seat(user: User, session: GameSession) -> None:
    """Note in a new game which of its people are profiles: those who have a profile's name."""
    profiles = user.profiles.all()
    session.profiles = [
        known or next((p.id for p in profiles if not each.level and p.is_called(each.name)), "")
        for each, known in zip(session.seats, session.profiles, strict=True)
    ]


def head_to_head(user: User) -> list[HeadToHeadView]:
    """Each pair that has a result, both ways round.

    The winner of a game beats each of the others in it, and those have no result between them.
    """
    own_id = {alias: each.id for each in user.profiles.all() for alias in each.ids}
    results: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for summary in user.profiles.shared_games():
        if not (outcome := summary["outcome"]) or outcome["stand_in"]:
            continue
        seated = {own_id[id_]: n for n, id_ in enumerate(summary["profiles"], 1) if id_ in own_id}
        for one, other in permutations(seated, 2):
            kinds = {None: "draws", seated[one]: "wins", seated[other]: "losses"}
            if kind := kinds.get(outcome["winner"]):
                results[one, other][kind] += 1
    return [
        HeadToHeadView(
            profile=one, against=other, wins=n["wins"], draws=n["draws"], losses=n["losses"]
        )
        for (one, other), n in results.items()
    ]
