"""The general classifier: its inputs, its network and its training. See docs/general-classifier.md."""
