"""Solving by parts: the positions a few plies on are tasks for workers."""

from cubeline.analysis.solving.splitting.campaign import solve_all

__all__ = ["solve_all"]
