"""`skyfacts conformance --engine` with every output, and the CPU time of this process without the engine's."""

import json
import shlex
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

from benchmarks.timing import module
from skyfacts.cli import main

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    page = folder / "page.html"
    engine = shlex.join(module("engine_overhead"))
    outputs = ["--json", "--html", str(page), "--junit", str(folder / "junit.xml")]
    sys.argv[1:] = ["conformance", "--engine", engine, *outputs]
    with (folder / "report.json").open("w", encoding="utf-8") as report, redirect_stdout(report):
        main()
    # This engine fails its rows, so the exit status cannot show that the command reached its end.
    if not page.exists():
        sys.exit("conformance wrote no page")
print(json.dumps({"cpuSeconds": time.process_time()}))
