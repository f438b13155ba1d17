"""Find a measurement model from data. See docs/discovery.md."""
