"""Simulated samples and users' files."""
