"""An exam with exact answers: positions in which the value of every move is proved.

>>> problems = read()[:8]
>>> summary(sit("random", problems, workers=1))["positions"]
8
"""

from cubeline.exam.files import read, save
from cubeline.exam.model import Problem
from cubeline.exam.scoring import summary
from cubeline.exam.sitting import Answer, sit

__all__ = ["Answer", "Problem", "read", "save", "sit", "summary"]
