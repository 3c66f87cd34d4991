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
# The settings of a chat completion that the Responses API has under another name, or inside an object.
_RENAMED = {"max_tokens": "max_output_tokens", "max_completion_tokens": "max_output_tokens"}
_NESTED = {"reasoning_effort": ("reasoning", "effort"), "verbosity": ("text", "verbosity")}


def question_rows(questions: Questions) -> list[Json]:
    return [
        {"id": item.id, "set": questions.version, "family": item.family, "prompt": item.prompt}
        for item in questions.items
    ]


def questions_csv(questions: Questions) -> bytes:
    """Return the questions as a table with an empty column for the replies.

    It has a byte-order mark, without which Excel garbles the minus sign in the prompts.
    """
    rows = question_rows(questions)
    heading = [*rows[0], "reply"]
    body = ([*row.values(), ""] for row in rows)
    return codecs.BOM_UTF8 + csv_text(heading, body).encode()


def opening_messages(prompt: str, system: str | None) -> list[Json]:
    before = [{"role": "system", "content": system}] if system else []
    return [*before, {"role": "user", "content": prompt}]


def _for_responses(settings: Json) -> Json:
    """Give a chat completion's settings the names that the Responses API has for them."""
    # That API keeps every prompt for a month unless it is told not to, and a set may be private.
    fields: Json = {"store": False} | settings
    for name, new_name in _RENAMED.items():
        if name in fields:
            fields[new_name] = fields.pop(name)
    for name, (outer, inner) in _NESTED.items():
        if name in fields:
            beside = fields[outer] if isinstance(fields.get(outer), dict) else {}
            fields[outer] = beside | {inner: fields.pop(name)}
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
    fields = {"model": model, "max_tokens": ANTHROPIC_MAX_TOKENS, **settings}
    if system:
        fields["system"] = system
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
    """Refuse a budget for thinking that would fill `max_tokens`, as Anthropic's API would."""
    thinking = fields.get("thinking")
    limit = fields.get("max_tokens")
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
    stated = {field: value for field, value in details.items() if value}
    return {"id": name, "reply": reply.text, "set": version} | stated


def plain_replies(questions: Questions, replies: Replies) -> bytes:
    """Return the replies as JSONL for the standalone scorers.

    They ignore the fields beside `id` and `reply`, which `skyfacts score` reads back.
    """
    kept = {*questions.by_id, *replies.unknown}
    return jsonl_bytes(
        _plain_line(name, reply, questions.version) for name, reply in replies.by_id.items() if name in kept
    )
