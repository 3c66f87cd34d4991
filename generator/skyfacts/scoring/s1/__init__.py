"""Scorer 1, as versions 0 and 1 ship it. It is never edited: `make check` holds it to their copies."""
