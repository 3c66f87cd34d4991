"""One module for each family of questions: its candidates, key entry, claims and baseline."""
