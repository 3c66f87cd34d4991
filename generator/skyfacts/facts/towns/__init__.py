"""Finding a town by its name."""
