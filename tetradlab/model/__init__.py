"""The graph, presets, text formats and t-separation."""
