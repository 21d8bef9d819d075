"""Certificates of a position's value, which the rules layer alone can check."""

from cubeline.proofs.checker import Verdict, check
from cubeline.proofs.files import check_proof, read, save
from cubeline.proofs.model import Proof
from cubeline.proofs.reader import loads
from cubeline.proofs.writer import dumps

__all__ = ["Proof", "Verdict", "check", "check_proof", "dumps", "loads", "read", "save"]
