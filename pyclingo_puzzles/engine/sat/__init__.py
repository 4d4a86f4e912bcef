"""The ground rules as clauses, and other solvers for those."""
