"""Score replies to the skyfacts benchmark. This package is the source of the newest scorer.

It imports nothing else of skyfacts, and each module has a twin in JavaScript beside it. `make scorer` joins
each port into the one file that visitors download. The modules share one namespace there, so they import
names from each other, never whole modules, and no two define the same name.

`kinds.py` says what an answer is, `reading.py` finds one in a reply, and `marking.py` judges it.
"""

from skyfacts.scorer.amounts import median_size
from skyfacts.scorer.errors import ScorerError
from skyfacts.scorer.files import decode, parse_replies
from skyfacts.scorer.marking import mark, score
from skyfacts.scorer.precision import find_precision
from skyfacts.scorer.printing import render
from skyfacts.scorer.reading import find_final, read_final, read_reply
from skyfacts.scorer.reasoning import reply_proper
from skyfacts.scorer.tallies import fraction, tally

__all__ = [
    "ScorerError",
    "decode",
    "find_final",
    "find_precision",
    "fraction",
    "mark",
    "median_size",
    "parse_replies",
    "read_final",
    "read_reply",
    "render",
    "reply_proper",
    "score",
    "tally",
]
