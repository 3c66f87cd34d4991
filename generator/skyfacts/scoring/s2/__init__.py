"""Scorer 2, which adds the final answer and the kinds `degrees` and `instant`. Once released it is never edited."""
