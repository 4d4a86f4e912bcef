"""The benchmark: our public API beside the peers. Run it with scripts/benchmark."""
