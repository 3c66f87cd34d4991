"""Small sets of every kind, and ways to run both ports of the newest scorer on them."""

import json
import shutil
from functools import partial
from pathlib import Path

from skyfacts import scorer
from skyfacts.scorer.kinds import KINDS
from skyfacts.scoring.editions import NEWEST, scorer_folder
from tests.scoring import programs
from tests.scoring.programs import score_both

SOURCE = scorer_folder(NEWEST)
CASES = json.loads(Path(__file__).with_name("final-cases.json").read_text(encoding="utf-8"))


def _cases_in(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").split("\n")
    return [json.loads(line) for line in lines if line]


# Model-written and model-labelled replies to published questions.
NATURAL = _cases_in("natural-replies.jsonl")
# The same for version 3. Where `mayBeLost` is true, the reply ignores the form that was asked for.
ESTIMATES = _cases_in("estimates.jsonl")
# Replies of every kind that were written without sight of the scorer, which was not tuned on them.
UNSEEN = _cases_in("unseen-replies.jsonl")
INSTRUCTION = "End your reply with a line that holds only the answer."
PROMPT = f"Was Mars in Aries, at 12.34°, on 1 May 2000? An answer within 0.01° is right. {INSTRUCTION}"


def question(id_, kind="degrees", key="100", **fields):
    measured = {"rung": 1, "tolerance": 1} if kind in ("degrees", "instant") else {}
    return {
        "id": id_,
        "family": kind,
        "answer": kind,
        "prompt": PROMPT,
        "accepted": [key],
        **measured,
        **fields,
    }


def documents(questions, **fields):
    """The contents of items.json and key.json."""
    label = {"name": "sample", "version": "v2"}
    items = [{field: value for field, value in one.items() if field != "accepted"} for one in questions]
    answers = [{"id": one["id"], "accepted": one["accepted"]} for one in questions]
    instructions = dict.fromkeys(KINDS, INSTRUCTION)
    return {**label, **fields, "instructions": instructions, "items": items}, {**label, "items": answers}


def run_set(folder, questions, records, **fields):
    """Run both programs, insist that they agree to the byte, and give (exit code, stdout, stderr)."""
    for name, document in zip(("items.json", "key.json"), documents(questions, **fields), strict=True):
        (folder / name).write_text(json.dumps(document))
    for name in ("scorer.mjs", "scorer.py"):
        shutil.copy(SOURCE / name, folder)
    return score_both(folder, "".join(json.dumps(record) + "\n" for record in records))


def scores(folder, questions, replies, **fields):
    """The output for one reply to each question, in order."""
    records = [{"id": one["id"], "reply": reply} for one, reply in zip(questions, replies, strict=True)]
    code, stdout, stderr = run_set(folder, questions, records, **fields)
    assert code == 0, stderr
    return json.loads(stdout)


call_node = partial(programs.call_node, source=SOURCE)


def read_in_python(cases):
    """For each case: its value, its reading and its final value."""
    asked = [
        (case["reply"], case["kind"], case.get("prompt", ""), case.get("instruction", "")) for case in cases
    ]
    return [[*scorer.read_reply(*each), scorer.read_final(*each)] for each in asked]


def read_in_node(cases):
    read = """({ reply, kind, prompt, instruction }) => [
        ...Object.values(scorer.readReply(reply, kind, prompt, instruction)),
        scorer.readFinal(reply, kind, prompt, instruction),
    ]"""
    return call_node(read, cases)
