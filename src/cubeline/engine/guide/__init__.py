"""A small network that tells the solver which of the cage's positions look easy to prove.

It only orders the search, so no result rests on it. ``features`` describes a board, ``network``
turns that into estimates, and ``rows`` is its vector arithmetic. ``training`` makes the weights:
it plays ``games``, and does its ``learning`` from them.
"""
