"""Rooms, in which people on different devices play one game: who may do what, and what is kept."""
