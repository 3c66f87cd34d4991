"""Reading and scoring replies. `scorer.py` and `scorer.mjs` are also shipped alone, as downloads."""
