"""Models as text and as plain values. See docs/formats.md."""
