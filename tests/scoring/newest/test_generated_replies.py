"""On replies that nobody wrote an expectation for, the ports agree with each other and with scorer 1."""

import json
import random

from skyfacts import scorer
from skyfacts.scorer.kinds import KINDS
from tests.scoring.newest.ports import CASES, ESTIMATES, INSTRUCTION, NATURAL, PROMPT, question, run_set
from tests.scoring.programs import CASES as FIRST_CASES
from tests.scoring.programs import KINDS as FIRST_KINDS
from tests.scoring.programs import scorer as scorer_1

PIECES = [
    *"\0\t\n\n\v\r\x1c    \x85\xa0\xad\u200b\u2028\u3000\ufeff\ufe0f\udfff\ud800ſİ\u212aéλ中٣７😀𝐋",
    *"♊♏-‑–—−.,;:：!?…()[]{}|/\\*_`'\"”’>#°′″±~≈^$&0123456789",
    *(
        "yes",
        "NO",
        " or ",
        " and ",
        " to ",
        " maybe ",
        "depends",
        "Gemini",
        "Leo",
        "May ",
        "12",
        " 2023",
        "th",
    ),
    *("Answer:", " the answer is ", "\\boxed{", '"answer": ', "<answer>", "</think>", "<eos>", "\n```\n"),
    *(" UTC", " EST", " pm", "+02:00", "24:00", ":60", " 30°", " within ", "\\circ", "\\u00b0"),
    *(" ± ", "\nError bar: ", " (80%)", " arcsec", "e-3", "10⁻³", " | ", "<tool_call>", " actually "),
]
KEYS = {
    "degrees": "217.3512345",
    "estimate": "217.3512345",
    "instant": "1987-08-09 17:42:07",
    "date": "2031-09-14",
    "yes-no-depends": "NO",
}
SEEDS = {
    kind: [(case["reply"] or "")[-150:] for case in CASES + FIRST_CASES if case["kind"] == kind]
    for kind in KINDS
}
SEEDS["estimate"] += [*SEEDS["degrees"][:40], "217.35 ± 0.05", "Answer: 217.3 +/- 5′", "[216.9, 2.18e2]"]
SEEDS["estimate"] += [case["reply"][-200:] for case in ESTIMATES]
for case in NATURAL:
    if kind := case.get("kind") or {"lo": "degrees", "cr": "instant", "si": "sign"}.get(case["id"][:2]):
        SEEDS[kind].append(case["reply"][-300:])


def generated_reply(kind, stream):
    parts = stream.choices(SEEDS[kind], k=stream.choice([1, 1, 2, 3]))
    parts += stream.choices([*PIECES, *[PROMPT] * 10], k=stream.randrange(3))
    stream.shuffle(parts)
    text = stream.choice(["", " ", "\n", " or ", ", "]).join(parts)
    for _ in range(stream.randrange(4)):
        place = stream.randrange(len(text) + 1)
        text = text[:place] + stream.choice(PIECES) + text[place + stream.randrange(2) :]
    # Two halves of a surrogate pair that meet become one character, as they do in a file.
    return json.loads(json.dumps(text))


def test_both_programs_print_the_same_bytes(tmp_path):
    stream = random.Random(1987)
    kinds = stream.choices([*SEEDS, "degrees", "instant", "estimate"], k=4000)
    sizes = [10, 0.1, 0.0001, 1e-5, 1e-7, 2.5e-8, 600]
    questions = [
        question(f"q-{number}", kind, KEYS.get(kind, "Taurus"), rung=size, tolerance=size)
        for number, (kind, size) in enumerate(zip(kinds, stream.choices(sizes, k=len(kinds)), strict=True))
    ]
    records = [
        {"id": one["id"], "reply": generated_reply(one["answer"], stream), "cut_off": stream.random() < 0.02}
        for one in questions
    ]
    code, stdout, _ = run_set(tmp_path, questions, records, scorer=3)
    assert code == 0
    for family in json.loads(stdout)["families"].values():
        assert 0 < family["final"]["correct"] < family["count"]


def test_the_old_kinds_are_read_as_scorer_1_reads_them():
    stream = random.Random(2031)
    for kind in stream.choices(FIRST_KINDS, k=4000):
        asked = (generated_reply(kind, stream), kind, PROMPT, INSTRUCTION)
        assert scorer.read_reply(*asked) == scorer_1.read_reply(*asked), asked
