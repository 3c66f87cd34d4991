"""Marking one reply against the key, and scoring the replies to a whole set."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from skyfacts.scorer.errors import ScorerError
from skyfacts.scorer.examples import example_fields
from skyfacts.scorer.printing import json_text
from skyfacts.scorer.query import query_for
from skyfacts.scorer.reading import final_answer, strict_or_lenient, value_text
from skyfacts.scorer.sets import checked_entries, instruction_for
from skyfacts.scorer.tallies import breakdown, tally

# The number of this scorer. A released scorer never changes, so a correction has the next number.
EDITION = 4


def mark(
    question: dict[str, Any], instruction: str, accepted: list[str], reply: str | None, cut_off: bool = False
) -> dict[str, Any]:
    """Return the row of one question. A reply that was cut off has no final answer."""
    query = query_for(question["answer"], question["prompt"], instruction)
    kind = query.kind
    key = kind.read_key(accepted)
    if key is None:
        raise ScorerError(f"key.json: {json_text(question['id'])} must accept one answer, in its bare form")

    answer = strict_or_lenient(reply, query)
    final = final_answer(None if cut_off else reply, query)
    answer_is_right = answer.value is not None and kind.is_right(answer.value, key, question)
    final_is_right = final.value is not None and kind.is_right(final.value, key, question)
    final_text = value_text(final.value, query)
    return {
        "id": question["id"],
        "family": question["family"],
        "value": value_text(answer.value, query),
        "reading": answer.reading,
        "strict": answer_is_right and answer.reading == "strict",
        "lenient": answer_is_right,
        "finalValue": final_text,
        "final": final_is_right,
        "finalBy": final.by,
        "finalWords": final.words,
        **kind.row_fields(final.value, key),
        **example_fields(reply or "", final_text, instruction),
    }


def _text_and_cut_off(reply: Any) -> tuple[str | None, bool]:
    if isinstance(reply, Mapping):
        return reply.get("reply"), bool(reply.get("cut_off"))
    return reply, False


def _headline_of(items: dict[str, Any], totals: dict[str, Any]) -> str:
    """Name the score that is the set's own. The final reading came with scorer 2."""
    if "points" in totals:
        return "points"
    return "final" if items.get("scorer") in range(2, EDITION + 1) else "strict"


def score(items: dict[str, Any], key: dict[str, Any], replies: Mapping[str, Any]) -> dict[str, Any]:
    """Score replies, by id, against the contents of items.json and key.json.

    Each is a text, None for no reply, or a record {"reply": text or None, "cut_off": bool}.
    """
    questions, key_entries = checked_entries(items, key)
    rows = []
    answered = set()
    for question_id, question in questions.items():
        text, cut_off = _text_and_cut_off(replies.get(question_id))
        instruction = instruction_for(items, question["answer"])
        rows.append(mark(question, instruction, key_entries[question_id]["accepted"], text, cut_off))
        if text is not None:
            answered.add(question_id)
    totals = tally(rows)
    return {
        "benchmark": {"name": items["name"], "version": items["version"]},
        "scorer": EDITION,
        "answered": len(answered),
        "unknown": [reply_id for reply_id in replies if reply_id not in questions],
        "headline": _headline_of(items, totals),
        **totals,
        **breakdown(rows, questions, answered),
        "rows": rows,
    }
