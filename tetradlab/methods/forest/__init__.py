"""The thesis's classifier: kernel mean embeddings, and the forest that learns from them."""
