"""What a file says besides its replies: the model's reasoning, and why a request failed."""

import json

import pytest

from tests.replies.test_providers import anthropic, batch_line, response, succeeded

TEXT = {"type": "text", "text": "Leo"}


def chat_with(**message):
    return batch_line(
        "si-001", {"choices": [{"finish_reason": "stop", "message": {"content": "Leo"} | message}]}
    )


def inspect_with(*parts):
    return {"id": "si-001", "output": {"choices": [{"message": {"content": [*parts, TEXT]}}]}}


def nested(*parts):
    return {"id": "si-001", "out": {"parts": [*parts, {"text": "Leo"}]}}


REASONED = {
    "a field": ({"id": "si-001", "reply": "Leo", "reasoning": "Virgo?"}, None),
    "another name": ({"id": "si-001", "output": "Leo", "reasoningContent": "Virgo?"}, None),
    "not a setting": (
        {"id": "si-001", "reply": "Leo", "thinking": "Virgo?", "reasoning": {"summary": "auto"}},
        None,
    ),
    "a column": ("id,reply,Reasoning,reasoning_tokens\nsi-001,Leo,Virgo?,3", None),
    "each model's own": ("id,a_reply,a_thoughts,b_reply,b_thoughts\nsi-001,Aries,Hm,Leo,Virgo?", "b_reply"),
    "beside a nested reply": (
        {"id": "si-001", "message": {"content": "Leo", "thinking": "Virgo?"}},
        "message.content",
    ),
    "Gemini": (nested({"text": "Virgo?", "thought": True}), "out.parts"),
    "Bedrock": (
        nested({"reasoningContent": {"reasoningText": {"text": "Virgo?", "signature": "s"}}}),
        "out.parts",
    ),
    "chat": (chat_with(reasoning_content="Virgo?"), None),
    "said twice": (chat_with(reasoning="Virgo?", reasoning_details=[{"text": "Vir"}, {"text": "go?"}]), None),
    "Mistral": (chat_with(content=[{"type": "thinking", "thinking": [{"text": "Virgo?"}]}, TEXT]), None),
    "Responses": (response("si-001", "Leo", "completed"), None),
    "Anthropic": (succeeded("si-001", "Leo"), None),
    "Inspect": (inspect_with({"type": "reasoning", "reasoning": "Virgo?"}), None),
    "Inspect, sealed": (
        inspect_with({"type": "reasoning", "reasoning": "gAAAA", "redacted": True, "summary": "Virgo?"}),
        None,
    ),
}
OVERLOADED = {"type": "error", "error": {"type": "overloaded_error", "message": "Busy"}}
FAILED = {
    "a field": ({"id": "si-001", "reply": None, "error": {"message": "Busy"}}, "Busy"),
    "a status": ({"id": "si-001", "reply": None, "status": "timeout", "error": True}, "timeout"),
    "a column": ("id,reply,error message\nsi-001,,Busy", "Busy"),
    "an empty cell": ("id,reply\nsi-001,", "the reply's cell is empty"),
    "OpenAI": (batch_line("si-001", {"error": {"message": "Busy"}}, 503), "HTTP 503: Busy"),
    "a batch that expired": ({"custom_id": "si-001", "error": {"message": "Too late"}}, "Too late"),
    "a chat that broke off": (
        batch_line("si-001", {"choices": [{"finish_reason": "abort"}]}),
        "the finish reason is abort",
    ),
    "Anthropic": (anthropic("si-001", {"type": "errored", "error": OVERLOADED}), "Busy"),
    "Anthropic, expired": (anthropic("si-001", {"type": "expired"}), "expired"),
    "Inspect": ({"id": "si-001", "epoch": 1, "error": {"message": "Busy", "traceback": "…"}}, "Busy"),
}


def as_file(content):
    return content if isinstance(content, str) else json.dumps(content)


@pytest.mark.parametrize(("content", "column"), REASONED.values(), ids=REASONED)
def test_reasoning_is_kept_apart_from_the_reply(read, content, column):
    reply = read(as_file(content), reply_column=column).by_id["si-001"]
    assert (reply.text, reply.reasoning) == ("Leo", "Virgo?")


@pytest.mark.parametrize(("content", "why"), FAILED.values(), ids=FAILED)
def test_a_failure_keeps_its_reason(read, content, why):
    reply = read(as_file(content)).by_id["si-001"]
    assert (reply.ending, reply.failure) == ("errored", why)
