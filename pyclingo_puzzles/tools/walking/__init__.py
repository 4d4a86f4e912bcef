"""A solving path as a person would find it: the position, the moves and their words."""
