"""Certificates of a position's value, which the rules layer alone can check."""

from cubeline.proofs.model import Proof

__all__ = ["Proof"]
