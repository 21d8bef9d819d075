"""Exact searches for every game. Each asks one question: can the *attackers* force a win?

What is known of a position is two numbers of plies. The attackers cannot win within ``held``,
and can within ``won``. Both belong to the position alone, whatever path led to it, so they may be
kept in the ``table`` and shared between searches and threads.

``bounded`` asks the question for a number of plies, and ``numbers`` asks it without a limit.
``cage``, ``cube`` and ``general`` hold what these need from each family of boards (``traits``).
"""
