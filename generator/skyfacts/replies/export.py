"""Questions in the forms that providers and spreadsheets take, and replies in the form that scorers take."""

import codecs

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json, csv_text, json_bytes, jsonl_bytes
from skyfacts.formats.runs import Ending, Interface
from skyfacts.replies.endings import is_unknown
from skyfacts.replies.found import Reply, tagged_id
from skyfacts.replies.matching import Replies
from skyfacts.sets import Questions

# Anthropic's API has no default, and its models think within this limit.
ANTHROPIC_MAX_TOKENS = 32_000
API_PATHS = {Interface.CHAT: "/chat/completions", Interface.RESPONSES: "/responses"}
_MOVED = {
    "max_tokens": "max_output_tokens",
    "max_completion_tokens": "max_output_tokens",
    "reasoning_effort": "reasoning.effort",
    "verbosity": "text.verbosity",
}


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


def _for_responses(settings: Json) -> Json:
    """Give a chat completion's settings the names that the Responses API has for them."""
    # That API keeps every prompt for a month unless it is told not to, and a set may be private.
    fields: Json = {"store": False} | {name: each for name, each in settings.items() if name not in _MOVED}
    for name in filter(settings.__contains__, _MOVED):
        outer, _, inner = _MOVED[name].partition(".")
        beside = fields[outer] if isinstance(fields.get(outer), dict) else {}
        fields[outer] = beside | {inner: settings[name]} if inner else settings[name]
    return fields


def openai_request(api: Interface, model: str, messages: list[Json], settings: Json) -> Json:
    if api is Interface.RESPONSES:
        return {"model": model, **_for_responses(settings), "input": messages}
    return {"model": model, **settings, "messages": messages}


def openai_batch(
    questions: Questions, api: Interface, model: str, system: str | None, settings: Json
) -> bytes:
    return jsonl_bytes(
        {
            "custom_id": tagged_id(questions, item.id),
            "method": "POST",
            "url": f"/v1{API_PATHS[api]}",
            "body": openai_request(api, model, opening_messages(item.prompt, system), settings),
        }
        for item in questions.items
    )


def anthropic_batch(questions: Questions, model: str, system: str | None, settings: Json) -> bytes:
    """Return the body of a request to create a message batch. Its system prompt is a field, and not a message."""
    fields = {"model": model, "max_tokens": ANTHROPIC_MAX_TOKENS, **settings} | (
        {"system": system} if system else {}
    )
    require_room_to_answer(fields)
    requests = [
        {
            "custom_id": tagged_id(questions, item.id),
            "params": fields | {"messages": opening_messages(item.prompt, None)},
        }
        for item in questions.items
    ]
    return json_bytes({"requests": requests})


def require_room_to_answer(fields: Json) -> None:
    """Anthropic's models think within `max_tokens`, and refuse a budget that would fill it."""
    thinking, limit = fields.get("thinking"), fields.get("max_tokens")
    budget = thinking.get("budget_tokens") if isinstance(thinking, dict) else None
    if isinstance(budget, int | float) and isinstance(limit, int | float) and budget >= limit:
        raise SkyfactsError(
            f"thinking counts towards the limit of {limit:,} tokens, so budget_tokens ({budget:,}) must be "
            "smaller. Lower it, or raise --max-tokens."
        )


def _plain_line(name: str, reply: Reply, version: str) -> Json:
    details = {
        "cut_off": reply.ending is Ending.CUT_OFF,
        "refused": reply.ending is Ending.REFUSED,
        "refusal": reply.refusal,
        "error": reply.ending is Ending.ERRORED,
        "finish_reason": is_unknown(reply.reason) and reply.reason,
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
