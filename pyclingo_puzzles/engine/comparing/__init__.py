"""Two sets of rules as one circuit, to find where they differ."""
