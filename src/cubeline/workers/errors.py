"""What goes wrong with workers, as opposed to the tasks that they run."""

from cubeline.errors import CubelineError


class WorkersError(CubelineError):
    """The workers cannot be reached, cannot be used, or keep dying."""


class DiedError(Exception):
    """The process that held a task ended without an answer. The task may be run again."""
