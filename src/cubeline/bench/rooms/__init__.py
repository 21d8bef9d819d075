"""The suite ``rooms``: from a move to the opponent, beside a bare echo under the same load.

Both servers are processes of this suite's own, on loopback.
"""

import asyncio
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib.util import find_spec

from platformdirs import user_cache_path

from cubeline.bench.figures import Figure
from cubeline.bench.processes import CUBELINE
from cubeline.bench.rooms.crowd import Crowd, Echoes, Table, Thinker
from cubeline.bench.rooms.serving import Served
from cubeline.errors import CubelineError
from cubeline.server.computers import WORKERS
from cubeline.server.listening import allow_sockets
from cubeline.text import Text

SIZES = (100, 1000)
_THINKERS = 4


def figures(
    quick: bool, progress: Callable[[str], None], sizes: tuple[int, ...] = SIZES
) -> Iterator[Figure]:
    """Each room has two people and moves every two seconds. A finished game is played again."""
    if not find_spec("psutil"):
        raise CubelineError(Text("this suite needs psutil; install cubeline[bench]"))
    if allow_sockets(sockets := 2 * max(sizes) + 50) < sockets:
        raise CubelineError(Text("this suite needs {n} open files; raise ulimit -n", n=sockets))
    seconds = 4 if quick else 40
    progress("a bare echo")
    with Served(sys.executable, "-m", f"{__name__}.echo") as echo:
        bare = asyncio.run(_echoes(echo, sizes, seconds))
    # The temporary folder may be in memory, where a sync would cost nothing.
    cache = user_cache_path("cubeline", appauthor=False, ensure_exists=True)
    with (
        tempfile.TemporaryDirectory(dir=cache) as data,
        Served(*CUBELINE, "serve", "--data", data, "--port", "0", "--no-browser", "--json") as ours,
    ):
        yield from asyncio.run(_rooms(ours, bare, seconds, progress))


async def _echoes(server: Served, sizes: tuple[int, ...], seconds: int) -> dict[int, list[float]]:
    async with Crowd(server.address) as crowd:
        return {size: await (await crowd.grown(Echoes, size)).delays(seconds) for size in sizes}


async def _rooms(
    server: Served, bare: dict[int, list[float]], seconds: int, progress: Callable[[str], None]
) -> list[Figure]:
    progress("waiting for the server to load its engines")
    server.wait_for_engine(Thinker.GAME)
    found, most = [], max(bare)
    async with Crowd(server.address) as crowd:
        for size, baseline in bare.items():
            progress(f"{size:,} rooms")
            await crowd.grown(Table, size)
            server.load()
            delays = await crowd.delays(seconds)
            target = 5 if size == most else None
            found.append(_p99(f"{size:,} rooms", delays, baseline, target, server.load()))
            found.append(_memory(f"{size:,} rooms", server))
        title = f"{most:,} rooms and {_THINKERS} computers"
        progress(title)
        await crowd.add_thinkers(_THINKERS)
        server.load()
        figure = _p99(title, await crowd.delays(seconds), bare[most], None, server.load())
        if not (moved := sum(thinker.moves for thinker in crowd.thinkers)):
            raise AssertionError("no computer moved")
        note = f"expert made {moved} moves, thinking {min(WORKERS, _THINKERS)} at a time"
        return [*found, figure, _memory(title, server, note)]


def _ms(delays: list[float], share: float) -> float:
    return 1000 * sorted(delays)[min(int(share * len(delays)), len(delays) - 1)]


def _p99(
    title: str, delays: list[float], bare: list[float], target: float | None, load: float
) -> Figure:
    note = (
        f"against a bare echo; {len(delays):,} moves; medians {_ms(delays, 0.5):.2f} and "
        f"{_ms(bare, 0.5):.2f} ms; the server used {load:.0%} of a core"
    )
    name = f"move to opponent, p99: {title}"
    return Figure(name, _ms(delays, 0.99), _ms(bare, 0.99), target, True, "ms", note)


def _memory(title: str, server: Served, note: str = "") -> Figure:
    note = "; ".join(filter(None, ["resident, engines included, against a budget of 1 GB", note]))
    return Figure(f"server memory: {title}", server.resident_mb(), 1000, 1, True, "MB", note)
