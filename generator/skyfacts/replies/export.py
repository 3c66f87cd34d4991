"""Questions in the forms that providers and spreadsheets take, and replies in the form that scorers take."""

import codecs

from skyfacts.base.files import Json, csv_text, json_bytes, jsonl_bytes
from skyfacts.replies.matching import Ending, Replies, tagged_id
from skyfacts.sets import SetFolder

# Anthropic's API has no default.
ANTHROPIC_MAX_TOKENS = 8192


def question_rows(questions: SetFolder) -> list[Json]:
    return [
        {"id": item.id, "set": questions.version, "family": item.family, "prompt": item.prompt}
        for item in questions.items
    ]


def questions_csv(questions: SetFolder) -> bytes:
    """With a byte-order mark, without which Excel garbles the minus sign in the prompts."""
    rows = question_rows(questions)
    return codecs.BOM_UTF8 + csv_text([*rows[0], "reply"], ([*row.values(), ""] for row in rows)).encode()


def _requests(questions: SetFolder, model: str) -> list[tuple[str, Json]]:
    return [
        (
            tagged_id(questions, item.id),
            {"model": model, "messages": [{"role": "user", "content": item.prompt}]},
        )
        for item in questions.items
    ]


def openai_batch(questions: SetFolder, model: str, max_tokens: int | None) -> bytes:
    limit = {"max_completion_tokens": max_tokens} if max_tokens else {}
    return jsonl_bytes(
        {"custom_id": name, "method": "POST", "url": "/v1/chat/completions", "body": body | limit}
        for name, body in _requests(questions, model)
    )


def anthropic_batch(questions: SetFolder, model: str, max_tokens: int | None) -> bytes:
    """The body of a request to create a message batch."""
    limit = {"max_tokens": max_tokens or ANTHROPIC_MAX_TOKENS}
    return json_bytes(
        {
            "requests": [
                {"custom_id": name, "params": body | limit} for name, body in _requests(questions, model)
            ]
        }
    )


def plain_replies(questions: SetFolder, replies: Replies) -> bytes:
    """The standalone scorers ignore the extra fields, and `skyfacts score` reads them back."""
    marks: dict[Ending, Json] = {Ending.CUT_OFF: {"cut_off": True}, Ending.ERRORED: {"error": True}}
    return jsonl_bytes(
        {"id": name, "reply": reply.text, "set": questions.version, **marks.get(reply.ending, {})}
        for name, reply in replies.by_id.items()
    )
