"""Questions in the forms that providers and spreadsheets take, and replies in the form that scorers take."""

import codecs

from skyfacts.base.files import Json, csv_text, json_bytes, jsonl_bytes
from skyfacts.formats.scores import Ending
from skyfacts.replies.found import Reply, tagged_id
from skyfacts.replies.matching import Replies
from skyfacts.sets import Questions

# Anthropic's API has no default.
ANTHROPIC_MAX_TOKENS = 8192


def question_rows(questions: Questions) -> list[Json]:
    return [
        {"id": item.id, "set": questions.version, "family": item.family, "prompt": item.prompt}
        for item in questions.items
    ]


def questions_csv(questions: Questions) -> bytes:
    """It has a byte-order mark, without which Excel garbles the minus sign in the prompts."""
    rows = question_rows(questions)
    return codecs.BOM_UTF8 + csv_text([*rows[0], "reply"], ([*row.values(), ""] for row in rows)).encode()


def opening_messages(prompt: str, system: str | None) -> list[Json]:
    before = [{"role": "system", "content": system}] if system else []
    return [*before, {"role": "user", "content": prompt}]


def _requests(questions: Questions, fields: Json, system_turn: str | None) -> list[tuple[str, Json]]:
    return [
        (tagged_id(questions, item.id), fields | {"messages": opening_messages(item.prompt, system_turn)})
        for item in questions.items
    ]


def openai_batch(questions: Questions, model: str, system: str | None, settings: Json) -> bytes:
    return jsonl_bytes(
        {"custom_id": name, "method": "POST", "url": "/v1/chat/completions", "body": body}
        for name, body in _requests(questions, {"model": model, **settings}, system)
    )


def anthropic_batch(questions: Questions, model: str, system: str | None, settings: Json) -> bytes:
    """Return the body of a request to create a message batch. Its system prompt is a field, and not a message."""
    fields = {"model": model, "max_tokens": ANTHROPIC_MAX_TOKENS, **settings}
    requests = _requests(questions, fields | ({"system": system} if system else {}), None)
    return json_bytes({"requests": [{"custom_id": name, "params": body} for name, body in requests]})


def _plain_line(name: str, reply: Reply, version: str) -> Json:
    details = {
        "cut_off": reply.ending is Ending.CUT_OFF,
        "refused": reply.ending is Ending.REFUSED,
        "refusal": reply.refusal,
        "error": reply.ending is Ending.ERRORED,
        "usage": reply.usage and reply.usage.as_json(),
        "seconds": reply.seconds,
    }
    return {"id": name, "reply": reply.text, "set": version} | {k: v for k, v in details.items() if v}


def plain_replies(questions: Questions, replies: Replies) -> bytes:
    """The standalone scorers ignore the extra fields, and `skyfacts score` reads them back."""
    kept = {*questions.by_id, *replies.unknown}
    return jsonl_bytes(
        _plain_line(name, reply, questions.version) for name, reply in replies.by_id.items() if name in kept
    )
