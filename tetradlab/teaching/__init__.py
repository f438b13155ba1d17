"""Practice questions, generated sentences, and the look inside the forest."""
