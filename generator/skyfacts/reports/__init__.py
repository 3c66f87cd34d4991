"""Reply files, and what can be said about them."""
