"""The weights of ``estimates``, in hundredths, for each kind of game.

They are logistic regressions, scaled, on some thousands of positions that the search met, by
whether and how quickly it then settled them. The positions and the fitting script were not kept,
so the fit cannot be repeated from this repository. The weights hold no position and no move, and
only order the search: with any others, it would reach the same values at another speed.

Each table has four blocks: the score for a proof with the defender to move, then with the
attacker to move, then the same for a disproof. A block has a row for the attacker's features, one
for the defender's, and one for the rest.
"""

import numpy as np

from cubeline.engine.jit import Records
from cubeline.rules import GridRules

_FEW_MARKERS = 16

# fmt: off
_PLAIN = (
      -9,   66,  214,   28,   60,   28,   34,    0,   27,    0,    0,    0,
     -14,  -63,    0,  -16,  -15,   -2,    3,   16,  -26,   -9,    0,    0,
    -462,    0,   -8,  -68,    0,

      22,  122,    0,   12,   39,  -14,   12,    6,   15,  100,    0,    0,
     -15, -102, -272,   -4,  -57,  -38,  -14,    8,   -3,    0,    0,    0,
      87,   -6,  -57,  -58,    0,

       1,  -13,  -42,   -5,  -12,   -5,   -6,    0,   -5,    0,    0,    0,
       2,   12,    0,    3,    3,    0,    0,   -3,    5,    1,    0,    0,
      92,    0,    1,   13,    0,

      -4,  -24,    0,   -2,   -7,    2,   -2,   -1,   -3,  -20,    0,    0,
       3,   20,   54,    0,   11,    7,    2,   -1,    0,    0,    0,    0,
     -17,    1,   11,   11,    0,
)
_MARKERS = (
       2,   81,  284,   20,   80,   30,   30,    4,   24,    0,    0,    0,
      -8, -102,    0,   -3,  -62,   20,   -3,    2,  -20,   20,    0,    0,
    -1096,    2,  -27,  -56,   58,

      30,  159,    0,    6,   39,    6,   16,   15,   21,  148,    0,    0,
     -20, -141, -476,   -2,  -78,   14,  -12,    9,   24,    0,    0,    0,
     172,    2,  -30, -144,  -16,

       5,   -5, -136,    2,   -1,   41,    0,   -3,    1,    0,    0,    0,
       7,   80,    0,   -2,   35,   -7,  -10,    2,   -3,   11,    0,    0,
    -578,    1,  -19,   57,  -25,

       3,  -14,    0,    5,    8,    7,    2,   -6,    3,    5,    0,    0,
       3,   49,  186,   -1,   27,    1,   -3,   -1,  -17,    0,    0,    0,
    -740,    1,  -30,   74,  -15,
)
_GRAVITY = (
     -11,    5,   75,    4,    4,  -16,   59,   61,    0,   20,   13,   56,
     -12,  -28,  -37,   -3,    8,   28,  -59,  -59,  -51,    3,   -3,    0,
    -235,  -13,  -28,   56,    0,

      11,    0,   29,  -19,   -8,   48,   83,  123,   27,   61,   12,    0,
     -24,  -36,  -80,    4,   20,   40,  -37,  -52,   44,   -3,   -8,  -40,
     -48,  -12,  -19,   19,    0,

       2,  -56,  -84,    2,   -8,  112,   50,  -36,   50,   -6,   18,  -22,
     -10,   24,   58,   12,    2,  -36,   60,   42,   36,   36,   12,    0,
    -1756,   22,   62,   -6,    0,

      -2,   12,  -26,    4,   -6,    8,  -56,  -88,  -74,  -32,  -26,    0,
      -2,   28,   70,    6,  -12,  -28,   -2,   52,   22,   18,   16,   58,
    -1322,   -4,   28,   74,    0,
)
_TURNING = (
      32,   36,  608,   -8,   52,   -8,   16,   12,   -2,    0,  -28,   28,
     -32,  -40,    0,   -2,   18,  -10,  -42,   24,    0,   16,   22,  -34,
    -480,  -10,   -2,  -58,    0,

      70,  116,    0,    0,   -2,   -6,   10,  -14,  -16, -134,  -52,   10,
     -12,  -16, -458,   12,    6,   -8,   12,   -6,   -8,    0,   14,  -26,
    -916,   -2,   -4,  -26,    0,

      -5,   -5,  -91,    1,   -8,    1,   -2,   -2,    0,    0,    4,   -4,
       5,    6,    0,    0,   -3,    2,    6,   -4,    0,   -2,   -3,    5,
      72,    2,    0,    9,    0,

     -10,  -17,    0,    0,    0,    1,   -2,    2,    2,   20,    8,   -2,
       2,    2,   69,   -2,   -1,    1,   -2,    1,    1,    0,   -2,    4,
     137,    0,    1,    4,    0,
)
# fmt: on


def weights(rules: GridRules) -> Records:
    """The weights for *rules*, by aim, by whether the attacker is to move, and by feature."""
    few = rules.markers is not None and rules.markers < _FEW_MARKERS
    table = (
        _TURNING if rules.turning else _GRAVITY if rules.gravity else _MARKERS if few else _PLAIN
    )
    return np.reshape(table, (2, 2, -1))
