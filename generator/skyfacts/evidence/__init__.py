"""Evidence for the key and the engine, from outside the code that made them."""
