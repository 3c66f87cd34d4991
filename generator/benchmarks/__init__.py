"""`make bench`: how long things take. Each job runs in a process of its own, from a cold start."""
