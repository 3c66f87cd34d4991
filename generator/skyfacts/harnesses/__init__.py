"""Tasks for evaluation harnesses. They are optional extras, and every one calls our own scorer."""
