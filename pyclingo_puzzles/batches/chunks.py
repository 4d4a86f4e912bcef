"""How many puzzles to send a worker at once."""

_SECONDS, _MOST = 0.05, 500


def next_size(size: int, seconds: float) -> int:
    """Enough to make the sending cheap, judging by how long the last `size` took."""
    return max(1, min(2 * size, _MOST, int(size * _SECONDS / max(seconds, 1e-6))))
