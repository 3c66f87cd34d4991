"""Marking one reply, as harnesses do."""

from skyfacts.files import Json
from skyfacts.scoring import scorer
from skyfacts.sets import QuestionSet


def mark(questions: QuestionSet, item_id: str, reply: str | None) -> Json:
    """A row of the scorers' output."""
    item = questions.by_id[item_id]
    instruction = questions.document["instructions"][item["answer"]]
    return scorer.mark(item, instruction, questions.key[item_id]["accepted"], reply)
