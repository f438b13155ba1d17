"""Links, model files and the generated script."""
