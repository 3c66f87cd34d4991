"""Every pattern of the scorer, written once for both ports. `make scorer` writes each module's .mjs twin.

A *part* is a plain string, which patterns are built from. A `Pattern` is what the code searches with, and a
`Rewrite` is a pattern with its replacement. Each has a comment, and each `Pattern` and `Rewrite` has examples,
which a test runs in Python and in Node. `matching.py` says how to write them.

So that they can be translated, these modules hold only imports, comments on lines of their own, and names for
strings, lists, dictionaries and calls. So that they mean the same in both ports, they spell out each class of
characters, and end a text with `TEXT_END`.
"""
