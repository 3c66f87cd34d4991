"""The source of the newest scorer. It imports nothing else of skyfacts."""
