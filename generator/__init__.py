"""Expands pixmill's YAML specs into C symbols, kernels, test rows and reference pages."""
