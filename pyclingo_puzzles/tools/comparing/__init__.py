"""The parts of compare: what its sides are, which puzzles it tries, and the race."""
