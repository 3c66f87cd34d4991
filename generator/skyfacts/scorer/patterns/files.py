"""The patterns for reading and printing JSON."""

from skyfacts.scorer.matching import Pattern, Rewrite

# These drop the strings from a text of JSON, so that its brackets can be counted.
JSON_STRINGS = [
    # An escaped quotation mark does not end a string, and an escaped backslash escapes nothing.
    Rewrite(r'\\["\\]', "", takes={r'"a\"b"': '"ab"'}, leaves=[r'"a\nb"']),
    # What is left of each string goes.
    Rewrite('"[^"]*"', "", takes={'["[", 1]': "[, 1]"}, leaves=["[1]"]),
]

# A bracket that opens or closes a list or an object.
JSON_BRACKET = Pattern(r"[\[\]{}]", takes=["«[»1"], leaves=["(1)"])

# A character in the name of a file that could send a command to a terminal.
CONTROL_CHARACTER = Rewrite(r"[\x00-\x1f\x7f-\x9f]", "?", takes={"a\x1bb": "a?b"}, leaves=["café"])
