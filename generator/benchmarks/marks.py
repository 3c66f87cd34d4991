"""`QuestionSet.mark` on each question of version 2, with a reply of a few sentences."""

import json
import time
from statistics import median

from skyfacts import load_set

WORKING = "The mean longitude is about 123.4°, and the equation of centre adds 1.2°. " * 5
questions = load_set("v2")


def one_mark(name: str) -> float:
    reply = f"{WORKING}\n\n**Answer:** {questions.key[name]['answer']}"
    start = time.perf_counter()
    questions.mark(name, reply)
    return 1000 * (time.perf_counter() - start)


times = list(map(one_mark, questions.key))
print(json.dumps({"medianMs": round(median(times), 2)}))
