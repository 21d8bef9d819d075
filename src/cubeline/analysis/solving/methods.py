"""The ways to go about a question. Each runs a slice at a time, in as many threads as there are."""

from collections.abc import Callable
from typing import Protocol

from cubeline.engine import prover
from cubeline.engine.jit import Records
from cubeline.engine.solver.searches import Finding
from cubeline.engine.solver.table import NEVER
from cubeline.proofs.model import Strategy
from cubeline.rules import Position


class Method(Protocol):
    """``finding`` is the answer once there is one. A method that is ``stuck`` will find none."""

    @property
    def nodes(self) -> int: ...

    @property
    def finding(self) -> Finding | None: ...

    @property
    def stuck(self) -> bool: ...

    def run(self, worker: int, nodes: int) -> None: ...


class Proving:
    """The 4×4×4 prover, as a method."""

    def __init__(self, position: Position, attacker: int, memory_bytes: int, threads: int) -> None:
        self._prover = prover.Prover(position, attacker, memory_bytes=memory_bytes, threads=threads)
        self.run = self._prover.run

    @property
    def nodes(self) -> int:
        return self._prover.nodes

    @property
    def finding(self) -> Finding | None:
        if self._prover.status == "disproved":
            return Finding(NEVER, NEVER, self._prover.move)
        plies = self._prover.plies
        return None if plies is None else Finding(0, plies, self._prover.move)

    @property
    def stuck(self) -> bool:
        return self._prover.status == "given up"

    def strategy(self, keep_going: Callable[[], bool]) -> Strategy | None:
        """The strategy that bears the finding out."""
        return self._prover.strategy(keep_going)

    def arrays(self) -> dict[str, Records]:
        """What a checkpoint keeps."""
        return self._prover.arrays()
