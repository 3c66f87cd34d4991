"""Scripts that make the data which the package pins. Not part of the package."""
