"""Experiments that rerun with one command. Run them with scripts/study."""
