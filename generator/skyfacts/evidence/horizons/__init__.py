"""Asking JPL Horizons, and keeping what it said."""
