"""The two scorers agree on generated input that nobody wrote an expectation for."""

import json
import random

from tests.scoring.programs import CASES, KINDS, call_node, jsonl, question, score_both, scorer, write_set

AWKWARD = [
    *"\0\t\n\v\f\r\x1b\x1c\x1f \x7f\x85\xa0\xad\u180e\u200b\u2028\u2029\u3000\ufeff\ufe0e\ufe0f",
    *"ſİıßẞ\u212aéΣя中٣７²\u0301😀𝐋\U00010400\U0010ffff\udfff\ud800",
    *"♊♌-‐‑–—−.,;:!?…()[]{}|/\\*_`'\"“”‘’>#°",
    *("yes", "NO", " or ", " and ", "depends", "Gemini", " 2.5", "Leo", "May ", "12", " 2023", "</think>"),
]
JSON_PIECES = [
    *'{}[]",:\\ \t\r\n\0\x7f\xa0\ufeff\u2028-+.0e٣',
    *("NaN", "-Infinity", "null", "true", "1e999", "\\ud800", "\\u00e9", "\\u+123", '"id"', '"reply"'),
]


def mutate(text, pieces, stream):
    for _ in range(stream.randrange(4)):
        place = stream.randrange(len(text) + 1)
        text = text[:place] + stream.choice(pieces) + text[place + stream.randrange(2) :]
    return text


def generated_reply(kind, stream):
    seeds = [case["reply"] or "" for case in CASES if case["kind"] == kind]
    parts = [*stream.choices(seeds, k=stream.randrange(3)), *stream.choices(AWKWARD, k=stream.randrange(3))]
    if stream.random() < 0.2:
        parts.append(question("")["prompt"])
    stream.shuffle(parts)
    return mutate(stream.choice(["", " ", "\n"]).join(parts), AWKWARD, stream)


def test_output_is_the_same_for_awkward_replies(tmp_path):
    stream = random.Random(2049)
    questions = [
        question(f"q-{number:04}", stream.choice(KINDS), ["Leo", "NO", "2023-03-07"], stream.choice(AWKWARD))
        for number in range(5000)
    ]
    replies = {one["id"]: generated_reply(one["answer"], stream) for one in questions}
    replies.update(dict.fromkeys(AWKWARD, "to an unknown id"))
    code, stdout, _ = score_both(write_set(tmp_path, questions), jsonl(replies))
    assert code == 0
    assert min(json.loads(stdout)["readings"].values()) > 50


def parse_in_python(data):
    try:
        replies = scorer.parse_replies(scorer.decode(data, "f"), "f")
    except scorer.ScorerError as error:
        return str(error)
    return [list(entry) for entry in replies.items()]


def test_damaged_files_are_parsed_or_refused_alike():
    stream = random.Random(1900)
    sound = '{"id": "a", "reply": "Leo 😀", "n": [1.5, {}]}\n{"id": "b", "reply": null}\n'
    files = []
    for _ in range(3000):
        text = mutate("\ufeff" + sound, JSON_PIECES, stream)
        data = bytearray(text.encode(stream.choice(["utf-8", "utf-16le", "utf-16be"])))
        if stream.random() < 0.3:
            data[stream.randrange(len(data))] = stream.choice(b"\x80\xc0\xd8\xdc\xed\xf4\xff")
        files.append(bytes(data[: len(data) - (stream.random() < 0.1)]))
    parse = """(bytes) => {
        try { return [...scorer.parseReplies(scorer.decode(Uint8Array.from(bytes), "f"), "f")] }
        catch (error) { return error.message }
    }"""
    assert call_node(parse, [list(data) for data in files]) == [parse_in_python(data) for data in files]
