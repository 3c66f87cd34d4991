"""Asking a model. Nothing here reads a key."""
