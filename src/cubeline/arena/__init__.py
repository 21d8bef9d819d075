"""Matches between bots: our levels, Python functions, and programs in any language.

>>> import cubeline
>>> with Bot(Entrant.parse("casual")) as bot:
...     bot.move(cubeline.Game("cage", ["r1", "b3", "r1", "g5"]), Limits(nodes=1000), seed=1)
'r1'
"""

from cubeline.arena.bot import Bot
from cubeline.arena.entrants import Entrant
from cubeline.arena.faults import Forfeit
from cubeline.arena.limits import Limits

__all__ = ["Bot", "Entrant", "Forfeit", "Limits"]
