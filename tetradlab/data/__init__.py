"""Samples as the methods take them, and users' files."""
