"""Does a given model hold for the data? See docs/methods.md."""
