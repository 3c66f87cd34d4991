"""Matching the replies that a reader found to a set's questions."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.formats.reports import RunSummary, Unfinished
from skyfacts.formats.runs import Ending
from skyfacts.replies.found import SET_NAME, Found, Reply, split_id
from skyfacts.sets import Questions

MOST_REPLY_CHARACTERS = 2_000_000
GIVE_THE_SET = "Give --set that version, or that set's folder."


@dataclass(frozen=True)
class Replies:
    """Each question's replies, in the order of their samples. Ids that are `unknown` stand as they were written."""

    samples: dict[str, list[Reply]]
    unknown: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    run: RunSummary | None = None
    # The ids that a run meant to ask. A file is taken to mean them all.
    plan: frozenset[str] | None = None
    unfinished: Unfinished | None = None

    @property
    def is_surely_unfinished(self) -> bool:
        """Whether a run fell short of its plan. One with no record of a plan may only have been a trial."""
        return self.unfinished is not None and self.unfinished.planned is not None

    def samples_of(self, item_id: str) -> list[Reply]:
        return self.samples.get(item_id, [])

    @cached_property
    def has_samples(self) -> bool:
        return any(len(each) > 1 for each in self.samples.values())

    @property
    def by_id(self) -> dict[str, Reply]:
        """The first sample of each question."""
        return {name: first for name, (first, *_) in self.samples.items()}

    @property
    def served_by(self) -> str | None:
        """The model's name, where the file gives just one."""
        names = {reply.served_by for reply in self.by_id.values() if reply.served_by}
        return names.pop() if len(names) == 1 else None

    @property
    def texts(self) -> dict[str, str | None]:
        return {name: reply.text for name, reply in self.by_id.items()}


def _letters(text: str) -> str:
    return re.sub("[^a-z0-9]", "", text.lower())


def _require_same_set(reply: Reply, item_id: str, tag: str | None, questions: Questions) -> None:
    named = tag or re.sub("^skyfacts[ -]", "", str(reply.set).strip().lower())
    if re.fullmatch(SET_NAME, named) and named != questions.version:
        raise SkyfactsError(
            f"{reply.where}: this reply was recorded for the set {named}, not {questions.version}. {GIVE_THE_SET}"
        )
    # A column named Question may hold only a number or a label.
    if isinstance(reply.prompt, str) and len(reply.prompt.split()) > 2 and item_id in questions.by_id:
        asked = _letters(reply.prompt)
        ours = _letters(questions.question(questions.by_id[item_id]))
        if ours not in asked and asked not in ours:
            raise SkyfactsError(
                f"{reply.where}: the prompt is not {item_id} of {questions.version}, so these replies seem to "
                "be for another set. Give its --set, or remove the prompts if you reworded them."
            )


def of_epoch(found: list[Reply], epoch: int | None, where: str) -> list[Reply]:
    """Keep all of them, unless one epoch of a log or sample of a run is asked for."""
    epochs = sorted({reply.sample for reply in found})
    if epoch and found and epoch not in epochs:
        listed = ", ".join(map(str, epochs))
        raise SkyfactsError(f"{where} has the epochs {listed}. Choose one with --epoch, or leave that out.")
    return [reply for reply in found if epoch in (None, reply.sample)]


def _by_question(found: Found, questions: Questions) -> dict[str, list[Reply]]:
    samples: dict[str, list[Reply]] = {}
    for reply in sorted(found.replies, key=lambda reply: reply.sample):
        tag, item_id = split_id(reply.id, questions)
        _require_same_set(reply, item_id, tag, questions)
        key = item_id if item_id in questions.by_id else reply.id
        earlier = samples.setdefault(key, [])
        if earlier and earlier[-1].sample == reply.sample:
            message = f"{reply.where}: a second reply to {quoted(key)}; the first is at {earlier[-1].where}"
            if key not in questions.by_id:
                message += ". That is no id: does a reply of several lines lack quotes?"
            raise SkyfactsError(message)
        earlier.append(_within_the_limit(reply))
    return samples


def is_too_long(reply: Reply) -> bool:
    return len(reply.text or "") > MOST_REPLY_CHARACTERS


def _within_the_limit(reply: Reply) -> Reply:
    if not is_too_long(reply):
        return reply
    failure = f"the reply is over the limit of {MOST_REPLY_CHARACTERS:,} characters"
    return reply._replace(text=None, ending=Ending.ERRORED, failure=failure)


def match_to_set(found: Found, questions: Questions, name: str) -> Replies:
    samples = _by_question(found, questions)
    unknown = [each for each in samples if each not in questions.by_id]
    if not samples:
        raise SkyfactsError(f"{name} holds no replies")
    if len(unknown) == len(samples):
        raise SkyfactsError(
            f"{name}: no id matches a question of {questions.version}. The first is {quoted(unknown[0])}, and "
            f"the set's is {quoted(questions.items[0].id)}. Check --set and --id-column."
        )
    warnings = [
        f"{reply.where}: the reply to {quoted(reply.id)} is over the limit of {MOST_REPLY_CHARACTERS:,} "
        "characters, so it counts as errored"
        for reply in filter(is_too_long, found.replies)
    ]
    if unknown:
        examples = ", ".join(map(quoted, unknown[:5]))
        warnings.append(f"{name}: ids that {questions.version} does not have ({len(unknown)}): {examples}")
    return Replies(samples, unknown, [*found.warnings, *warnings])
