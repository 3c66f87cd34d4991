"""Generated replies survive every usual way of saving them, and no file makes a reader crash."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from skyfacts import SkyfactsError
from skyfacts.replies.files import ReplyFile
from skyfacts.replies.found import ReadOptions
from tests.replies.test_reading import FORMS, table

IDS = ["si-001", "si-002", "sd-001", "rd-001"]
WESTERN = [
    *(
        "Leo",
        "It is",
        "YES",
        "\n",
        "\n\n",
        '"',
        ",",
        ";",
        "\t",
        "**",
        "café",
        "São Paulo",
        "Löwe",
        "Bélier",
        "26°",
    ),
    *(
        "’",
        "“Virgo”",
        "—",
        "…",
        "±",
        "×",
        "½",
        "€",
        "charset=windows-1252",
        "charset=utf-8",
        "encoding: utf-16",
    ),
]
WORLDWIDE = [
    "狮子座",
    "しし座です",
    "사자자리",
    "Лев",
    "Λέων",
    "الأسد",
    "אריה",
    "सिंह",
    "ราศีสิงห์",
    "♌",
    "♌️✨",
    "🦁",
    "🌕🔭",
    "−",
    "→",
    "″",
]


def replies_of(words):
    # A table takes an empty cell for no reply, and may pad a cell with spaces.
    texts = st.lists(words, min_size=1, max_size=12).map(" ".join).map(str.strip).filter(bool)
    return st.dictionaries(st.sampled_from(IDS), texts, min_size=1)


WRITERS = {
    "jsonl": lambda replies: "".join(
        json.dumps({"id": name, "reply": text}, ensure_ascii=False) + "\n" for name, text in replies.items()
    ),
    "json": lambda replies: json.dumps(replies, ensure_ascii=False),
    "csv": lambda replies: table([["id", "reply"], *replies.items()]),
    "tsv": lambda replies: table([["id", "reply"], *replies.items()], delimiter="\t"),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory, v0):
    path = tmp_path_factory.mktemp("generated") / "replies"

    def read(data):
        path.write_bytes(data)
        return ReplyFile(path).replies(ReadOptions(v0.stored)).texts

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@given(
    replies=replies_of(
        st.sampled_from(WESTERN + WORLDWIDE)
        | st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]), max_size=8)
    )
)
@example(replies={"si-001": "€"})
@example(replies={"si-001": "\U00019151"})
@example(replies={"si-001": "café, with charset=windows-1252"})
def test_any_replies_in_unicode_read_back_the_same(read, encoding, replies):
    for form, write in WRITERS.items():
        assert read(write(replies).encode(encoding)) == replies, form


@given(replies=replies_of(st.sampled_from(WESTERN)))
@example(replies={"si-001": "€"})
@example(replies={"si-001": "± ± ±"})
def test_western_replies_in_windows_1252_read_back_the_same(read, replies):
    for form, write in WRITERS.items():
        assert read(write(replies).encode("cp1252")) == replies, form


def assert_read_or_refused(read, data):
    try:
        texts = read(data)
    except SkyfactsError:
        return
    assert texts
    assert all(isinstance(text, str | None) for text in texts.values())


@given(data=st.binary(max_size=200))
def test_any_bytes_are_read_or_refused(read, data):
    assert_read_or_refused(read, data)


@given(
    form=st.sampled_from(sorted(FORMS)),
    place=st.floats(0, 1),
    lost=st.integers(0, 20),
    added=st.binary(max_size=4),
)
def test_a_good_file_with_any_damage_is_read_or_refused(read, form, place, lost, added):
    data = FORMS[form] if isinstance(FORMS[form], bytes) else FORMS[form].encode()
    cut = int(place * len(data))
    assert_read_or_refused(read, data[:cut] + added + data[cut + lost :])


# The names that readers look for, so that generated JSON gets past their first question.
NAMES = st.sampled_from(
    [
        *IDS,
        *("id", "reply", "set", "prompt", "error", "custom_id", "response", "result", "body", "choices"),
        *("message", "content", "output", "status_code", "type", "doc", "resps", "filter", "eval", "samples"),
        *("epoch", "metadata", "completion"),
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | NAMES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=4),
    max_leaves=10,
)
SKELETONS = [
    {"id": "si-001", "reply": "Leo"},
    {"custom_id": "si-001", "response": {"body": {"choices": [{"message": {"content": "Leo"}}]}}},
    {
        "custom_id": "si-001",
        "result": {"type": "succeeded", "message": {"content": [{"type": "text", "text": "Leo"}]}},
    },
    {
        "eval": {},
        "samples": [{"id": "si-001", "epoch": 1, "output": {"completion": "Leo"}, "metadata": {"set": "v0"}}],
    },
    {"doc": {"id": "si-001"}, "resps": [["Leo"]]},
]


def mutations(value):
    """`value` with any one part of it, or the whole, replaced by any JSON."""
    if isinstance(value, dict) and value:
        parts = (
            mutations(part).map(lambda new, name=name: value | {name: new}) for name, part in value.items()
        )
        return st.one_of(*parts, VALUES)
    return mutations(value[0]).map(lambda new: [new]) | VALUES if isinstance(value, list) else VALUES


@pytest.mark.parametrize("skeleton", SKELETONS, ids=["plain", "openai", "anthropic", "inspect", "lm-eval"])
@given(data=st.data())
def test_any_json_is_read_or_refused(read, skeleton, data):
    assert read(json.dumps(skeleton).encode()) == {"si-001": "Leo"}
    values = data.draw(st.lists(mutations(skeleton), min_size=1, max_size=2))
    assert_read_or_refused(read, "\n".join(map(json.dumps, values)).encode())
