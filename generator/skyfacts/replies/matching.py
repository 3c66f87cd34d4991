"""Replies as they come out of any kind of file, and matching them to a set's questions."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import DEFAULT_SET
from skyfacts.formats.runs import Usage
from skyfacts.formats.scores import RunSummary
from skyfacts.sets import SetFolder

MOST_REPLY_CHARACTERS = 2_000_000
GIVE_THE_SET = "Give --set that version, or that set's folder."
_SET_NAME = r"v[0-9]+|private-[0-9a-f]{8}"
_TAGGED_ID = re.compile(f"({_SET_NAME})_(.+)")
_INVISIBLE = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]")
_DASHES = re.compile(r"[\u2010-\u2015\u2212]")


class Ending(StrEnum):
    COMPLETE = "complete"
    CUT_OFF = "cut off"
    REFUSED = "refused"
    ERRORED = "errored"


class Reply(NamedTuple):
    """`where` is for messages. `set` and `prompt` are whatever the file says of what was asked.

    `refusal` is what came with a refusal, which is shown and never scored.
    """

    id: str
    text: str | None
    where: str
    ending: Ending = Ending.COMPLETE
    set: object = None
    prompt: object = None
    refusal: str = ""
    sample: int = 1
    usage: Usage | None = None
    seconds: float | None = None
    served_by: str | None = None


@dataclass
class Replies:
    """By the set's own ids, and by their ids as written for those that it does not have.

    Where a question was asked several times, `by_id` has its first sample and `later` the others.
    """

    by_id: dict[str, Reply] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    run: RunSummary | None = None
    later: dict[str, list[Reply]] = field(default_factory=dict)

    def samples_of(self, item_id: str) -> list[Reply]:
        return [self.by_id[item_id], *self.later.get(item_id, ())] if item_id in self.by_id else []

    @property
    def served_by(self) -> str | None:
        """The model's name, where the file gives just one."""
        names = {reply.served_by for reply in self.by_id.values() if reply.served_by}
        return names.pop() if len(names) == 1 else None

    @property
    def texts(self) -> dict[str, str | None]:
        return {name: reply.text for name, reply in self.by_id.items()}


def stated_seconds(value: object) -> float | None:
    """None for anything that cannot be the time that a reply took."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if 0 <= value < 1e9 else None


def tagged_id(questions: SetFolder, item_id: str) -> str:
    """A batch brings back nothing of a request but its id, so outside the default set that names the set."""
    return item_id if questions.version == DEFAULT_SET else f"{questions.version}_{item_id}"


def split_id(written: str) -> tuple[str | None, str]:
    """The set that an id names, if any, and the id without what typing, spreadsheets and Markdown add."""
    plain = _DASHES.sub("-", _INVISIBLE.sub("", unicodedata.normalize("NFKC", written))).lower().strip("'*_`")
    tagged = _TAGGED_ID.fullmatch(plain)
    return (tagged[1], tagged[2]) if tagged else (None, plain)


def _letters(text: str) -> str:
    return re.sub("[^a-z0-9]", "", text.lower())


def _require_same_set(reply: Reply, item_id: str, tag: str | None, questions: SetFolder) -> None:
    named = tag or str(reply.set).strip().lower()
    if re.fullmatch(_SET_NAME, named) and named != questions.version:
        raise SkyfactsError(
            f"{reply.where}: this reply was recorded for the set {named}, not {questions.version}. {GIVE_THE_SET}"
        )
    if isinstance(reply.prompt, str) and item_id in questions.by_id:
        asked, ours = _letters(reply.prompt), _letters(questions.question(questions.by_id[item_id]))
        if ours not in asked and asked not in ours:
            raise SkyfactsError(
                f"{reply.where}: the prompt is not {item_id} of {questions.version}, so these replies seem to "
                "be for another set. Give its --set, or remove the prompts if you reworded them."
            )


def _require_known_ids(replies: Replies, questions: SetFolder, name: str) -> None:
    unknown = [each for each in replies.by_id if each not in questions.by_id]
    if not replies.by_id:
        raise SkyfactsError(f"{name} holds no replies")
    if len(unknown) == len(replies.by_id):
        raise SkyfactsError(
            f"{name}: no id matches a question of {questions.version}. The first is {quoted(unknown[0])}, and "
            f"the set's is {quoted(questions.items[0].id)}. Check --set and --id-column."
        )
    if unknown:
        examples = ", ".join(map(quoted, unknown[:5]))
        replies.warnings.append(
            f"{name}: ids that {questions.version} does not have ({len(unknown)}): {examples}"
        )


def _within_the_limit(reply: Reply, warnings: list[str]) -> Reply:
    if len(reply.text or "") <= MOST_REPLY_CHARACTERS:
        return reply
    warnings.append(
        f"{reply.where}: the reply to {quoted(reply.id)} is over the limit of {MOST_REPLY_CHARACTERS:,} "
        "characters, so it counts as errored"
    )
    return reply._replace(text=None, ending=Ending.ERRORED)


def of_epoch(found: list[Reply], epoch: int | None, where: str) -> list[Reply]:
    """All of them, unless one epoch of a log or sample of a run is asked for."""
    epochs = sorted({reply.sample for reply in found})
    if epoch and found and epoch not in epochs:
        listed = ", ".join(map(str, epochs))
        raise SkyfactsError(f"{where} has the epochs {listed}. Choose one with --epoch, or leave that out.")
    return [reply for reply in found if epoch in (None, reply.sample)]


def match_to_set(found: Iterable[Reply], questions: SetFolder, name: str) -> Replies:
    replies = Replies()
    for reply in sorted(found, key=lambda reply: reply.sample):
        tag, item_id = split_id(reply.id)
        _require_same_set(reply, item_id, tag, questions)
        key = item_id if item_id in questions.by_id else reply.id
        earlier = replies.samples_of(key)
        if earlier and (first := earlier[-1]).sample == reply.sample:
            stray = (
                ""
                if key in questions.by_id
                else ". That is no id: does a reply of several lines lack quotes?"
            )
            raise SkyfactsError(
                f"{reply.where}: a second reply to {quoted(key)}; the first is at {first.where}{stray}"
            )
        kept = _within_the_limit(reply, replies.warnings)
        if earlier:
            replies.later.setdefault(key, []).append(kept)
        else:
            replies.by_id[key] = kept
    _require_known_ids(replies, questions, name)
    return replies
