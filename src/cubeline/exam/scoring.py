"""From answers to shares, by game, depth and value."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from statistics import fmean
from typing import Any

from cubeline.arena import intervals
from cubeline.exam.model import BANDS, VALUES, Problem
from cubeline.exam.sitting import Answer

FORMAT = 1


def summary(answers: Sequence[Answer]) -> dict[str, Any]:
    """The scores and the answers, as JSON. ``docs/exam.md`` lists the keys."""
    games = dict.fromkeys(map(_game, answers))
    return {
        "format": FORMAT,
        "exam": digest([answer.problem for answer in answers]),
        **_breakdown(answers),
        "games": [
            {"game": game, **_breakdown([answer for answer in answers if _game(answer) == game])}
            for game in games
        ],
        "answers": list(map(_as_json, answers)),
    }


def digest(problems: Sequence[Problem]) -> str:
    """A name for this set, in any order. Scores compare only where it is the same."""
    facts = (f"{p.position.rules} {p.position} {' '.join(p.moves.values())}" for p in problems)
    return sha256("\n".join(sorted(facts)).encode()).hexdigest()[:10]


def _game(answer: Answer) -> str:
    return answer.problem.position.rules.name


def _breakdown(answers: Sequence[Answer]) -> dict[str, Any]:
    def by(name: str, kinds: Sequence[str], kind_of: Callable[[Problem], str]) -> list[object]:
        groups = {kind: [a for a in answers if kind_of(a.problem) == kind] for kind in kinds}
        return [{name: kind, **_tally(group)} for kind, group in groups.items() if group]

    return {
        **_tally(answers),
        "depths": by("depth", BANDS, lambda problem: problem.band),
        "values": by("value", VALUES, lambda problem: problem.value),
    }


def _tally(answers: Sequence[Answer]) -> dict[str, Any]:
    # Problems of one seed may come from one game, and so be missed together.
    sources: dict[object, int] = {}
    samples = []
    for answer in answers:
        seed = answer.problem.seed
        source = answer.problem.position if seed is None else (_game(answer), seed)
        samples.append((sources.setdefault(source, len(sources)), float(answer.kept)))
    score, interval = intervals.share(samples)
    return {
        "positions": len(answers),
        "kept": sum(answer.kept for answer in answers),
        "forfeits": sum(answer.forfeit is not None for answer in answers),
        "score": score,
        "interval": list(interval),
        "chance": fmean(len(a.problem.good) / len(a.problem.moves) for a in answers),
    }


def _as_json(answer: Answer) -> dict[str, object]:
    problem, forfeit = answer.problem, answer.forfeit
    return {
        "id": problem.id,
        "game": _game(answer),
        "position": str(problem.position),
        "depth": problem.depth,
        "value": problem.value,
        "move": answer.move,
        "result": problem.moves[answer.move] if answer.move else None,
        "kept": answer.kept,
        "forfeit": {"reason": forfeit.reason, "detail": forfeit.detail} if forfeit else None,
    }
