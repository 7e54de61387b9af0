"""Loads the spec files, and expands them into the catalogue of functions."""
