"""Freezing a version, bundling it, and finding drift."""
