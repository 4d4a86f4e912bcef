"""Making puzzles. Python's seeded generator makes the choices; the rules judge them."""
