"""The process that makes data from a model, its curves, and its large-sample values."""
