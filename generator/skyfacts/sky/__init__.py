"""Time, positions and events, from JPL DE440 through Skyfield."""
