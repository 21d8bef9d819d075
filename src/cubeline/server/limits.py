"""How much a connection may ask for. The sizes of requests are in :mod:`cubeline.api.routing`."""

#: How long a body may stall, in seconds.
BODY_TIMEOUT = 30

#: A message to a room, in characters. A frame of more than ``MAX_FRAME`` bytes closes the socket.
MAX_MESSAGE, MAX_FRAME = 1024, 16 * 1024
#: Messages on one socket: so many a second, and so many at once.
MESSAGE_RATE, MESSAGE_BURST = 10, 40
#: The messages that may wait for a slow reader, and the seconds that it gets to read its last.
MAX_UNSENT, CLOSE_TIMEOUT = 200, 2.0
#: Sockets for one visitor, to one room before watchers are turned away, and in all.
MAX_CONNECTIONS_EACH, MAX_ROOM_CONNECTIONS, MAX_CONNECTIONS = 16, 50, 5000
#: A socket is pinged every so many seconds, and closed if it takes as long to answer.
PING_SECONDS = 10.0
#: A clock's time and its increment, in seconds.
MIN_CLOCK, MAX_CLOCK, MAX_INCREMENT = 1, 3 * 3600, 180
#: How long a player must be gone before a computer may stand in, in seconds.
ABSENCE_SECONDS = 30.0
#: A computer in a room takes at least this many seconds, so that people can follow its moves.
COMPUTER_PAUSE = 0.7
#: A room that nobody is in stays in memory for between one and two times this many seconds.
UNLOAD_SECONDS = 60.0
