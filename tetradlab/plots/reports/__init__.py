"""HTML files that open offline."""
