"""Solvers on a puzzle: warm or fresh, and the questions that tools put to them."""
