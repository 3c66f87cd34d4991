"""The reply in a conversation that someone else held with a model, as a trainer does."""

from collections.abc import Sequence

from pydantic import BaseModel

from skyfacts.formats.runs import Ending
from skyfacts.formats.shape import Shape
from skyfacts.replies.responses import Content, Said, refusals_in, said_by, text_of


class _Message(Shape):
    role: str


class _AssistantsTurn(Shape):
    content: Content = None
    refusal: str | None = None

    def said(self) -> Said:
        refusals = [self.refusal] if self.refusal else refusals_in(self.content)
        return said_by(text_of(self.content), reason=None, refusals=refusals, usage=None)


def last_turn(messages: Sequence[object]) -> Said:
    """Return what the assistant said in its last turn. With no such turn there is no text.

    No other message is read: a tool's result may hold the answer, and an earlier turn is only working.
    """
    for index in reversed(range(len(messages))):
        message = messages[index]
        fields = message.model_dump() if isinstance(message, BaseModel) else message
        where = f"message {index + 1} of the reply"
        if _Message.parse(fields, where).role == "assistant":
            return _AssistantsTurn.parse(fields, where).said()
    return Said(None, Ending.COMPLETE)
