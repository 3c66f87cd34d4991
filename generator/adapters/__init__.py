"""Adapters that let other people's libraries take the tests. Each is an ordinary engine program."""
