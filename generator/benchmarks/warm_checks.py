"""Fact checks in a process that has already made one, about random bodies and dates in all 400 years."""

import json
import time
from statistics import median

from skyfacts import check_sky_fact
from skyfacts.base.zodiac import Body
from skyfacts.questions.stream import Stream

COUNT = 2_000
stream = Stream("bench", "warm checks")


def one_check() -> float:
    day = f"{1800 + stream.below(400)}-{1 + stream.below(12):02}-{1 + stream.below(28):02}"
    start = time.perf_counter()
    check_sky_fact("sign", body=stream.choice(list(Body)), sign="leo", date=day)
    return 1000 * (time.perf_counter() - start)


one_check()
times = [one_check() for _ in range(COUNT)]
figures = {"medianMs": median(times), "slowestMs": max(times), "totalSeconds": sum(times) / 1000}
print(json.dumps({"count": COUNT} | {name: round(value, 1) for name, value in figures.items()}))
