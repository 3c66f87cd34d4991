"""Asking a contestant. Nothing here reads a key's answers."""
