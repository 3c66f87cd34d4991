"""Scores with their statistics, baselines and comparisons."""
