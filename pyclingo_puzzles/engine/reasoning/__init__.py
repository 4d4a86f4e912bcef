"""Deductions one at a time, each with its reason."""
