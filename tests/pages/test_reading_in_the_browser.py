"""The browser's readers against the command's, on one corpus."""

import random
from collections import Counter

import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.replies.files import ReplyFile
from skyfacts.replies.found import ReadOptions
from skyfacts.reports.report import build_report
from skyfacts.sets import open_set, published_versions
from tests.pages.reply_corpus import LEFT_TO_THE_COMMAND, READ_ALIKE, REFUSED_ALIKE, Case

# The steps that the page takes, without drawing hundreds of misses for each file.
SCORE = """async ({bytes, replyColumn}) => {
    const [{decode}, {readReplies}, {NeedsCommand}, {markAll}, sets] = await Promise.all(
        ["replies/decoding", "replies/reading", "replies/refusals", "scoring/marks", "scoring/sets"].map(
            (name) => import(new URL(`../assets/${name}.js`, location.href))));
    const site = sets.siteOf(document.querySelector(".scoring"));
    try {
        const text = decode(Uint8Array.from(bytes, (each) => each.charCodeAt()), "replies");
        const version = sets.likeliestVersion(site, text);
        const questions = await (window[version] ??= sets.publishedSet(site, version));
        const {byId, warnings} = readReplies(text, "replies", {questions, replyColumn: replyColumn ?? undefined});
        const {rows, empty, reading} = markAll(questions, byId);
        const answered = rows.filter((row) => row.status !== "missing");
        return {
            version, empty, warnings: warnings.length,
            replies: [...byId].map(([id, r]) => [id, r.text, r.ending, r.usage ? Object.values(r.usage) : null]),
            rows: answered.map((r) => [r.id, r.status, r.strict, r.lenient, r.final, r.points ?? Number(r[reading])]),
        };
    } catch (error) {
        return {problem: error.message, givesTheCommand: error instanceof NeedsCommand};
    }
}"""


def in_the_browser(page, case):
    return page.evaluate(SCORE, {"bytes": case.data.decode("latin-1"), "replyColumn": case.column})


def by_the_command(case, questions, folder):
    """Return None if it refuses the file. Without `questions`, it goes by the ids."""
    (path := folder / "replies").write_bytes(case.data)
    try:
        questions = questions or ReplyFile(path).likeliest_version()
        replies = ReplyFile(path).replies(ReadOptions(questions, reply_column=case.column))
    except SkyfactsError:
        return None
    report = build_report(questions, replies)
    return {
        "version": questions.version,
        "empty": report.empty,
        "warnings": len(replies.warnings),
        "replies": [
            [name, r.text, r.ending, r.usage and [r.usage.prompt_tokens, r.usage.completion_tokens]]
            for name, r in replies.by_id.items()
        ],
        "rows": [
            [r.id, r.status, r.strict, r.lenient, r.final, r.points]
            for r in report.rows
            if r.status != "missing"
        ],
    }


@pytest.fixture(scope="module")
def sets():
    return {version: open_set(version) for version in published_versions()}


def test_the_corpus_has_files_for_every_version(sets):
    assert {case.set for case in READ_ALIKE.values()} == set(sets)


def test_both_read_each_file_alike(visit, sets, tmp_path):
    page = visit("score-in-browser/")
    for name, case in READ_ALIKE.items():
        found = in_the_browser(page, case)
        assert found == by_the_command(case, sets[case.set], tmp_path), name
        assert Counter(row[1] for row in found["rows"]) == case.expected, name


def test_both_refuse_a_faulty_file_and_any_copy_of_the_key(visit, site, sets, tmp_path):
    page = visit("score-in-browser/")
    keys = {
        name: Case((site / "downloads" / name).read_bytes(), "answer key", version)
        for version in sets
        for name in (f"{version}/key.json", f"{version}/tool-answers.json", f"skyfacts-{version}.jsonl")
    }
    for name, case in (REFUSED_ALIKE | keys).items():
        assert by_the_command(case, sets[case.set], tmp_path) is None, name
        assert case.expected in in_the_browser(page, case).get("problem", ""), name


def test_the_browser_leaves_the_rest_to_the_command(visit):
    page = visit("score-in-browser/")
    for name, case in LEFT_TO_THE_COMMAND.items():
        found = in_the_browser(page, case)
        assert found.get("givesTheCommand"), name
        assert case.expected in found["problem"], name


PIECES = [
    *"\n\n\r\t ,;:|\"'`*#-[]{}0\\\xa0\u2028\ufeff",
    "si-002",
    "lo-002",
    "es-002",
    " ± 0.5",
    "Leo",
    "null",
    "12.5",
    "```\n",
    "reply",
]


def mutated(text, stream):
    lines, place = text.splitlines(keepends=True), stream.randrange(len(text))
    line = stream.randrange(len(lines))
    return stream.choice(
        [
            text[:place] + stream.choice(PIECES) + text[place:],
            text[:place] + stream.choice(PIECES) + text[place + 1 :],
            text[:place] + text[place + stream.randint(1, 9) :],
            "".join([*lines[:line], *lines[line + 1 :]]),
            "".join([*lines[:line], stream.choice(lines), *lines[line:]]),
            text[: place + 1],
        ]
    )


def outcome_of(found):
    if found.get("givesTheCommand"):
        return "left"
    return "refused" if "problem" in found else "read"


def test_on_mutated_files_the_browser_agrees_with_the_command_or_leaves_them_to_it(visit, sets, tmp_path):
    page = visit("score-in-browser/")
    stream = random.Random(22)
    outcomes = Counter()
    differences = []
    texts = [case for case in (READ_ALIKE | REFUSED_ALIKE).values() if isinstance(case.content, str)]
    for case in stream.choices(
        [case for case in texts if len(case.content) < 5000],
        k=300,
    ):
        changed = case._replace(content=mutated(case.content, stream))
        found = in_the_browser(page, changed)
        outcome = outcome_of(found)
        outcomes[outcome] += 1
        expected = by_the_command(changed, sets.get(found.get("version")), tmp_path)
        if outcome != "left" and expected != (found if outcome == "read" else None):
            differences.append((changed.content, found.get("problem", found), expected))
    assert differences == []
    assert min(outcomes["read"], outcomes["refused"]) > 2 * outcomes["left"]
