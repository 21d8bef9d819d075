"""Spaced repetition: when a missed line or a mistake comes back. FSRS decides, by its defaults."""

from datetime import datetime, timedelta

import fsrs

from cubeline.storage.cards import Card, Schedule
from cubeline.storage.owners import moment, stamp, stamp_of

#: What was missed comes back after so long, and then after days.
RETRY = timedelta(minutes=10)

_SCHEDULER = fsrs.Scheduler(learning_steps=[RETRY], relearning_steps=[RETRY], enable_fuzzing=False)


def is_due(card: Card) -> bool:
    """Whether it is time to practise *card*."""
    return card.due is not None and card.due <= stamp()


def due_at(card: Card) -> datetime | None:
    """When it will be, if ever."""
    return None if card.due is None else moment(card.due)


def was_missed(card: Card) -> bool:
    """Whether its last review was a miss."""
    return card.schedule is not None and card.schedule.state != fsrs.State.Review


def reviewed(card: Card, *, right: bool) -> Card:
    """*card* once it has been got *right*, or missed, just now."""
    now, known = stamp(), fsrs.Card(0)
    if before := card.schedule:
        known = fsrs.Card(
            0,
            state=fsrs.State(before.state),
            step=None if before.state == fsrs.State.Review else 0,
            stability=before.stability,
            difficulty=before.difficulty,
            last_review=moment(before.reviewed),
        )
    rating = fsrs.Rating.Good if right else fsrs.Rating.Again
    after, _ = _SCHEDULER.review_card(known, rating, moment(now))
    assert after.stability and after.difficulty
    schedule = Schedule(
        after.state.value, after.stability, after.difficulty, now, stamp_of(after.due)
    )
    return card._replace(schedule=schedule)
