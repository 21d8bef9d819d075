"""Boards as text, for the command line and the environments."""
