"""Puzzles as vector drawings: one picture as SVG or PDF, or a whole book. Needs reportlab."""

from .single import Picture, picture, pictured

__all__ = ["Picture", "picture", "pictured"]
