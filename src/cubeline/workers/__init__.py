"""Running tasks on this machine's cores, or on a Dask cluster, through one code path."""

from cubeline.workers.crew import Crew, cores, spread
from cubeline.workers.errors import WorkersError

__all__ = ["Crew", "WorkersError", "cores", "spread"]
