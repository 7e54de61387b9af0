"""What the Python package gets from the catalogue."""
