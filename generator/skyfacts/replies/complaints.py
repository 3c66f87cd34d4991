"""A provider's error, wherever in a response it is put."""

from contextlib import suppress
from typing import Any, NamedTuple

from skyfacts.base.files import Json, json_value
from skyfacts.replies.endings import is_bad_call, is_refusal

_RATE_LIMITS = {"429", "rate_limit_exceeded", "too_many_requests"}


class Complaint(NamedTuple):
    """What a provider says went wrong. `wait` is in seconds, if it asks for one."""

    message: str
    code: str
    wait: str
    # False for a body that has no error in it, whose `message` is then the body itself.
    is_stated: bool = True
    is_rate_limit: bool = False

    @classmethod
    def of(cls, body: Any) -> "Complaint":
        if blocked := _block_reason(body):
            return cls(f"The prompt was blocked: {blocked}", "content_filter", "")
        complaint = _own_complaint(body)
        passed_on = _passed_on(body)
        return complaint._caused_by(_own_complaint(passed_on)) if passed_on else complaint

    def _caused_by(self, cause: "Complaint") -> "Complaint":
        """Join a router's complaint to its provider's.

        The provider's code counts only where it is about the question, since its account is the router's.
        """
        is_about_the_question = cause.is_refusal or is_bad_call(cause.code)
        return self._replace(
            message=f"{self.message}: {cause.message}",
            code=cause.code if is_about_the_question else self.code,
            wait=self.wait or cause.wait,
            is_rate_limit=self.is_rate_limit or cause.is_rate_limit,
        )

    @property
    def is_refusal(self) -> bool:
        """Say whether the provider's filter stopped the prompt, which some report as an error."""
        return is_refusal(self.code)

    @property
    def is_about_payment(self) -> bool:
        return self.code in ("402", "insufficient_quota")


def failure_in_words(*errors: Any) -> str:
    """Join the messages of some errors, each of which is text or a provider's object."""
    return ": ".join(dict.fromkeys(Complaint.of(error).message for error in errors if error))


def _layers(body: Any) -> list[Any]:
    """Return the body and each error that is wrapped in it, from the innermost out."""
    layers = [body]
    while inner := _inner_error(layers[-1]):
        layers.append(inner)
    return layers[::-1]


def _own_complaint(body: Any) -> Complaint:
    layers = _layers(body)
    errors = [layer for layer in layers if isinstance(layer, dict)]
    labels = {str(error.get(name)) for error in errors for name in ("code", "type")}
    return Complaint(
        message=" ".join(str(layers[0] or "no explanation").split()),
        code=next((str(error["code"]) for error in errors if error.get("code")), ""),
        wait=next(filter(None, map(_retry_delay, errors)), ""),
        is_stated=len(layers) > 1,
        is_rate_limit=not labels.isdisjoint(_RATE_LIMITS),
    )


def _passed_on(body: Any) -> Any:
    """Return the error that OpenRouter got from its provider, which it gives as text, as JSON or as an object."""
    for layer in _layers(body):
        metadata = layer.get("metadata") if isinstance(layer, dict) else None
        # A response's own `metadata` is the user's, and has no message beside it.
        if isinstance(metadata, dict) and metadata.get("raw") and "message" in layer:
            with suppress(ValueError, TypeError, RecursionError):
                return json_value(metadata["raw"])
            return metadata["raw"]
    return None


def _block_reason(body: Any) -> Any:
    """Return Gemini's reason for blocking the prompt, if it gives one."""
    if not isinstance(body, dict):
        return None
    feedback = body.get("promptFeedback") or body.get("prompt_feedback")
    if not isinstance(feedback, dict):
        return None
    return feedback.get("blockReason") or feedback.get("block_reason")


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
