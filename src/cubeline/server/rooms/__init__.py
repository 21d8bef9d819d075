"""Rooms at work: their sockets, computers and clocks. All but the scribe run on the event loop."""
