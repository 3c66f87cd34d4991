"""One module for each family of questions: its candidates, margins, wording and key entry."""
