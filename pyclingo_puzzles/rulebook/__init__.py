"""From `.lp` text to a Program: files, syntax trees, tags and rewriting. Nothing here solves."""
