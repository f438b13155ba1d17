"""Rates over a grid of settings."""
