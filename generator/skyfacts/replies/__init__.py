"""Other people's files and providers' responses, as replies to a set's questions."""
