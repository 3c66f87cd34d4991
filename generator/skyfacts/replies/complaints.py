"""A provider's error, wherever in a response it is put."""

from typing import Any, NamedTuple

from skyfacts.base.files import Json
from skyfacts.replies.endings import is_refusal


class Complaint(NamedTuple):
    """`wait` is in seconds, if the provider asks for one."""

    message: str
    code: str
    wait: str
    # False for a body that has no error in it, whose `message` is then the body itself.
    is_stated: bool = True

    @classmethod
    def of(cls, body: Any) -> "Complaint":
        if blocked := _block_reason(body):
            return cls(f"The prompt was blocked: {blocked}", "content_filter", "")
        layers = [body]
        while inner := _inner_error(layers[-1]):
            layers.append(inner)
        errors = [layer for layer in reversed(layers) if isinstance(layer, dict)]
        return cls(
            " ".join(str(layers[-1] or "no explanation").split()),
            next((str(error["code"]) for error in errors if error.get("code")), ""),
            next(filter(None, map(_retry_delay, errors)), ""),
            len(layers) > 1,
        )

    @property
    def is_refusal(self) -> bool:
        """Some providers answer a prompt that their filter stops with an error."""
        return is_refusal(self.code)

    @property
    def is_rate_limit(self) -> bool:
        return self.code in ("429", "rate_limit_exceeded")

    @property
    def is_about_payment(self) -> bool:
        return self.code in ("402", "insufficient_quota")


def _block_reason(body: Any) -> Any:
    feedback = (body.get("promptFeedback") or body.get("prompt_feedback")) if isinstance(body, dict) else None
    return isinstance(feedback, dict) and (feedback.get("blockReason") or feedback.get("block_reason"))


def _inner_error(body: Any) -> Any:
    if isinstance(body, list):
        return body[0] if body else None
    if not isinstance(body, dict):
        return None
    choices = body["choices"] if isinstance(body.get("choices"), list) else []
    in_choice = next((choice.get("error") for choice in choices if isinstance(choice, dict)), None)
    return body.get("error") or in_choice or body.get("message") or body.get("detail") or body.get("msg")


def _retry_delay(error: Json) -> str:
    details = error["details"] if isinstance(error.get("details"), list) else []
    delays = (each["retryDelay"] for each in details if isinstance(each, dict) and "retryDelay" in each)
    return str(next(delays, "")).removesuffix("s")
