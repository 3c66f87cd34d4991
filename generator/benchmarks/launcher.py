"""Run a command, and say on standard error what it used.

A child's peak memory starts at its parent's, so the parent is this small process and not the benchmark.
"""

import os
import sys
import time

start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, sys.stderr.fileno(), os.devnull, os.O_WRONLY, 0)]
command = sys.argv[1:]
child = os.posix_spawnp(command[0], command, os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
bytes_per_unit = 1 if sys.platform == "darwin" else 1024
megabytes = usage.ru_maxrss * bytes_per_unit / 1e6
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes, file=sys.stderr)
sys.exit(bool(status))
