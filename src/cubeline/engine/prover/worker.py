"""What one thread of the prover keeps to itself."""

import numpy as np

from cubeline.engine.cube import BOARD
from cubeline.engine.jit import Records, layout
from cubeline.engine.prover import estimates, sequences
from cubeline.engine.prover.images import ACTIONS, SYMMETRIES
from cubeline.engine.prover.table import NODE

#: No game is longer, if the attacker places a piece at every move but the last.
LONGEST = 132

WORKER = layout(
    **sequences.FIELDS,
    index=np.int64,
    attacker=np.int64,
    horizon=np.int64,  # the plies from the root within which the attacker must win
    depth=np.int64,  # of the node being searched
    entering=np.bool_,  # whether that node's children have yet to be listed
    partial=np.bool_,  # whether some of the root's moves are left out, so that it is not stored
    # The path, by depth. The node at depth d is ``tree[d, chosen[d]]``, among its siblings.
    chosen=(np.int64, LONGEST),
    siblings=(np.int64, LONGEST),
    proof_limit=(np.float32, LONGEST),
    disproof_limit=(np.float32, LONGEST),
    counted=(np.int64, LONGEST),  # the value of ``nodes`` up to which its work is counted
    digests=(np.uint64, (LONGEST, ACTIONS)),
    image_hashes=(np.uint32, (2, SYMMETRIES)),
    weights=(np.int16, (2, 2, estimates.FEATURES)),
    features=(np.int16, estimates.FEATURES),
)


def scratch() -> tuple[Records, Records]:
    """A worker's tree and boards. Board 0 is the node's, and board 1 a child's."""
    return np.zeros((LONGEST, ACTIONS), NODE), np.zeros(1 + sequences.BOARDS, BOARD)
