"""Everything that judges splits or models from data."""
