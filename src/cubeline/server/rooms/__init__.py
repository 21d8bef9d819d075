"""Rooms at work: their sockets, computers and clocks. Only a slow write leaves the event loop."""
