"""Judging the moves of a game, and saying why."""

from cubeline.analysis.reviewing.model import MoveReview, Review, Standing
from cubeline.analysis.reviewing.reviewer import prepare_review, review

__all__ = ["MoveReview", "Review", "Standing", "prepare_review", "review"]
