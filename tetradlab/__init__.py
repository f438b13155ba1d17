"""Tetrad tests and t-separation. See docs/python.md for a tour.

The public names are listed in __init__.pyi. They load on first use, so that the app's server can start
while the rest is still being imported.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
