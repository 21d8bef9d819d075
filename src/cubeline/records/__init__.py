"""Game records: text files shaped like chess's PGN.

>>> (record,) = loads('[Game "cage"] 1. r1 b3 2. r1 {a threat} g5 3. r1')
>>> record.game.outcome().winner, record.comments
(1, {3: 'a threat'})
"""

from cubeline.records.reader import UnplayedRecord as UnplayedRecord
from cubeline.records.reader import check_numbers as check_numbers
from cubeline.records.reader import (
    iter_records,
    loads,
    read,
    read_moves,
    scan,
    scan_file,
    split_moves,
)
from cubeline.records.reader import last_unfinished as last_unfinished
from cubeline.records.record import MAX_BYTES, MAX_MOVES, Record, dumps, save
from cubeline.records.record import RecordError as RecordError
from cubeline.records.variations import Variation

__all__ = [
    "MAX_BYTES",
    "MAX_MOVES",
    "Record",
    "Variation",
    "dumps",
    "iter_records",
    "loads",
    "read",
    "read_moves",
    "save",
    "scan",
    "scan_file",
    "split_moves",
]
