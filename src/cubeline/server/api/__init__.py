"""The HTTP routes: those of :mod:`cubeline.api`, and those of rooms, which need a server."""
