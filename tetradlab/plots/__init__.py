"""Figures and diagrams: results in, figure out."""
