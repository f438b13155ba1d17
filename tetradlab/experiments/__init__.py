"""Replicates, rates, sweeps and the thesis's experiments."""
