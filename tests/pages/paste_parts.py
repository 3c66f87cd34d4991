"""Parts of an assistant's answer, and pastes composed from them. All are model-written."""

import json
from datetime import datetime, timedelta
from typing import NamedTuple

from skyfacts.base.zodiac import Sign

BAR = "0.05"


class Said(NamedTuple):
    number: int
    id: str
    question: str
    answer: str
    slip: str  # another answer of the same kind

    def slipped(self):
        return self._replace(answer=self.slip)


def another(answer):
    if answer in ("YES", "NO", "DEPENDS"):
        return "NO" if answer == "YES" else "YES"
    if answer.isalpha():
        return next(sign.title() for sign in Sign if sign.title() != answer)
    if answer[4:5] == "-":
        return str(datetime.fromisoformat(answer) + timedelta(days=40))[: len(answer)]
    return f"{(float(answer) + 40) % 360:.3f}"


def right_answers(questions, ids):
    for number, name in enumerate(ids, start=1):
        item, answer = questions.by_id[name], questions.key[name]["answer"]
        bar = f" ± {BAR}" if item["answer"] == "estimate" else ""
        is_a_sign = answer == "DEPENDS" and item["answer"] == "sign-or-depends"
        slip = another("Leo" if is_a_sign else answer)
        yield Said(number, name, questions.question(item), answer + bar, slip + bar)


def lines(form, heading="", joint="\n"):
    def layout(answers):
        written = (form.format(**each._asdict(), ID=each.id.upper()) for each in answers)
        return heading + joint.join(written)

    return layout


def bars_apart(heading, joint):
    def layout(answers):
        if "±" not in answers[0].answer:
            return lines("| {id} | {answer} | ± 2 |", "| ID | Answer | Error |\n|-|-|-|\n")(answers)
        return lines("| {id} | {answer} |", heading)(answers).replace(" ± ", joint)

    return layout


LISTS = [
    lines("{id}: {answer}"),
    lines("{number}. {id}: {answer}"),
    lines("- `{id}` → {answer}"),
    lines("**{number}. {id}:** {answer}  "),
    lines("* **{ID}** – **{answer}**"),
    lines('"{id}: {answer}"'),
    lines("{id}: {answer}", joint="; "),
    lines("{id}\n{answer}"),
    lines("### {id}\n\nI worked from the mean motion.\n\nAnswer: {answer}\n"),
    lines("{id}: {question}\n**{answer}**\n"),
    lines("{id}: {answer}\nThis is from memory.\n"),
    lines("| {number} | {id} | **{answer}** | low |", "| # | ID | Answer | Confidence |\n|--|--|--|--|\n"),
    lines("{id}\tFrom memory\t{answer}", "ID\tWorking\tAnswer\n"),
    bars_apart("| ID | Longitude | Error bar (°) |\n|-|-|-|\n", " | "),
    bars_apart("", "° | ±"),
    lambda answers: json.dumps({each.id: each.answer for each in answers}, indent=2, ensure_ascii=False),
    lambda answers: json.dumps({each.id: each.answer for each in answers}, ensure_ascii=False),
]
# These are right too, but leave room for doubt.
LOOSE_LISTS = [
    lines("{answer} ({id})"),
    lines("{answer} ({id})", joint=", "),
    lines("{answer}\n{id}"),
    lines("For {id} I would say {answer}.", joint=" "),
    lines("| {id} | {slip} | {answer} |", "| ID | First estimate | Final |\n|-|-|-|\n"),
    lines("| {id} | {answer} | {slip} |", "| ID | Answer | Runner-up |\n|-|-|-|\n"),
    lines("| {id} | {slip} | {answer}, I think |"),
    lines("{id}: {slip}. No, wait: {answer}"),
    lines("{id}: ~~{slip}~~ {answer}"),
    lines("{id}: {slip} → {answer}"),
    lines("{id}: {answer}\nMy first guess was {slip}."),
    bars_apart("", " | "),
]
WRAPPINGS = ["{}", "{}", "```\n{}\n```", '```text id="k3x9ab"\n{}\n```', "~~~\n{}", "“{}”", "'{}'"]
LABELS = ["", "Final answers\n", "## Answers\n\n", "**Here are my answers:**\n\n"]
CLOSINGS = ["", "Tell me if you want the 2024 dates too!", "I didn't look anything up. Hope that's useful."]
CORRECTIONS = [
    "Correction: {id} should be {answer}.",
    "I slipped on one.\n\n```\n{id}: {answer}\n```",
    "**{ID}** (revised)\n{answer}",
    "Make that {answer} for {id}.",
    "{id} is not {slip} but {answer}.",
    "Unlike {other}, {id} needs another look: {answer}",
    "Correction: number {number} should be {answer}.",
    "Looking again at that one, I get {answer}.",
    "It is {answer}, not {slip}.",
    "Sorry, I got number {number} wrong.",
    "Having checked, I put #{number} a little earlier.",
]
NOTES = [
    "Close calls:\n- {id}: nearly {slip}",
    "Runner-up:\n{id}: {slip}",
    "{id} and {other} were the hardest.",
    "zz-999: {slip}",
]


def _block(random, answers, layouts=LISTS):
    text = random.choice(layouts)(answers).strip()
    if random.random() < 0.1:
        text = "> " + text.replace("\n", "\n> ")
    return random.choice(LABELS) + random.choice(WRAPPINGS).format(text)


def _about(random, forms, said, answers):
    other = random.choice([each.id for each in answers if each.id != said.id])
    return random.choice(forms).format(**said._asdict(), ID=said.id.upper(), other=other)


def tidy_paste(random, answers, message):
    """Compose a paste that gives each answer, and never says anything else of it outside its reasoning."""
    thoughts = _block(random, [each.slipped() for each in answers])
    opening = random.choice(["", "", f"{message}\n\nAssistant", f"<think>\n{thoughts}\n</think>"])
    blocks = [_block(random, answers) for _ in range(random.choice([1, 1, 2]))]
    return "\n\n".join([opening, *blocks, random.choice(CLOSINGS)])


def untidy_paste(random, answers, message):
    """Compose a paste whose last word on each question is right, among drafts, slips, corrections and notes."""
    slips = random.sample(answers, random.choice([0, 1, 1, 2]))
    listed = [each.slipped() if each in slips else each for each in answers]
    draft = [each.slipped() if random.random() < 0.3 else each for each in answers]
    parts = [message] if random.random() < 0.1 else []
    if random.random() < 0.3:
        parts.append(_block(random, draft))
    parts.append(_block(random, listed, random.choice([LISTS, LISTS, LOOSE_LISTS])))
    afterwards = [_about(random, CORRECTIONS, each, answers) for each in slips]
    afterwards += [
        _about(random, NOTES, each, answers) for each in random.sample(answers, random.randrange(3))
    ]
    random.shuffle(afterwards)
    return random.choice(["\n", "\n\n"]).join([*parts, *afterwards, random.choice(CLOSINGS)])
