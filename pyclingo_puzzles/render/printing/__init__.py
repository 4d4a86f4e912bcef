"""Puzzles as vector drawings: one picture as SVG or PDF, or a whole book. Needs reportlab."""

from .single import picture

__all__ = ["picture"]
