"""Rooms at work: their sockets, computers and clocks. All run on the event loop."""
