"""The chat page's reading of a paste, run in Node: the score is right, or each question that lost points is flagged."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from tests.helpers import PATIENCE, REPOSITORY, RawSet
from tests.pages.paste_parts import BAR, right_answers, tidy_paste, untidy_paste
from tests.tools import require

HERE = Path(__file__).parent
PASTES_OF_EACH_SORT = 40
# For each stored paste, the questions that it leaves in doubt.
DOUBTFUL = {
    "v0-10-7-close-calls": "si-044 si-035",
    "v0-10-7-correction": "si-044",
    "v0-10-7-depends": "",
    "v0-10-7-fence-with-attributes": "lu-025 in-020 si-044 sd-007 rd-039",
    "v0-10-7-table-then-heading": "",
    "v0-10-7-table-then-list": "lu-025 in-020 si-044 sd-007 rd-039",
    "v0-10-7-table": "",
    "v2-10-7-bold-working": "",
    "v2-10-7-uncertainty": "lo-007 as-032 lo-150",
    "v3-10-7-quoted-lines": "",
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Reads pastes that answer draw 7 of ten questions, with the page's scripts and the site's scorers."""
    assets = shutil.copytree(REPOSITORY / "site_src/assets", tmp_path_factory.mktemp("chat") / "assets")
    shutil.copy(max(REPOSITORY.glob("downloads/scorers/*/scorer.mjs")), assets / "scorer.js")
    shutil.copy(REPOSITORY / "downloads/v0/scorer.mjs", assets / "scorer-v0.js")
    (assets / "package.json").write_text('{"type": "module"}')

    def read(version, pastes):
        command = [require("node"), HERE / "read_pastes.mjs", assets, REPOSITORY / "downloads" / version]
        printed = subprocess.check_output(command, input=json.dumps(pastes).encode(), timeout=PATIENCE)
        return json.loads(printed)

    return read


def lost(answers):
    """List the ids that earn less than the assistant's own answer would. A bar of another size is such a loss."""
    return [
        each["id"]
        for each in answers
        if not each["isRight"] or (each["id"].startswith("es") and not each["value"].endswith(f"± {BAR}"))
    ]


def flagged(answers):
    return [each["id"] for each in answers if each["doubt"]]


@pytest.mark.parametrize("version", ["v0", "v2", "v3"])
def test_no_points_are_lost_without_a_flag_and_tidy_pastes_have_none(read, version):
    asked, random = read(version, []), Random(version)
    answers = list(right_answers(RawSet(version), asked["ids"]))
    tidy = [tidy_paste(random, answers, asked["message"]) for _ in range(PASTES_OF_EACH_SORT)]
    untidy = [untidy_paste(random, answers, asked["message"]) for _ in range(PASTES_OF_EACH_SORT)]
    stored = {path.stem: path.read_text(encoding="utf-8") for path in HERE.glob(f"pastes/{version}-*.txt")}
    pastes = [*tidy, *untidy, *stored.values()]
    found = dict(zip(pastes, read(version, pastes)["found"], strict=True))

    for paste in pastes:
        assert set(lost(found[paste])) <= set(flagged(found[paste])), paste
    for paste in tidy:
        assert (lost(found[paste]), flagged(found[paste])) == ([], []), paste
    for name, paste in stored.items():
        assert flagged(found[paste]) == DOUBTFUL[name].split(), name
        # Its notes, such as "lo-150: 0.2°", are the last answers under their ids.
        assert lost(found[paste]) == (["as-032", "lo-150"] if name == "v2-10-7-uncertainty" else []), name


def test_the_last_answer_is_proposed_and_every_place_is_shown(read):
    said = [
        "| si-044 | Leo |",
        "**SI-044**: Gemini",
        "Correction: si-44 should be Taurus.",
        "si-044 was hard.",
    ]
    [answers] = read("v0", ["\n".join(said)])["found"]
    [answer] = [each for each in answers if each["value"]]
    assert (answer["value"], answer["shown"]) == ("Taurus", said)
    assert answer["doubt"] == "It also says Leo, and Gemini."


def test_a_bar_keeps_its_own_unit(read):
    pastes = [
        '"es-049: 302.294 ± 180"\nes-082: 76.902 ± 0.05"',
        '{"es-049": "302.294 ± 180\\""}',
        "ID\tLongitude\tError (arcmin)\nes-049\t302.294\t3",
    ]
    assert [answers[0]["value"] for answers in read("v3", pastes)["found"]] == ["302.294 ± 0.05"] * 3


def test_a_paste_with_no_answers_gives_empty_fields(read):
    pastes = ["", "1. Leo\n2. Virgo", "es-049: 302.294", "<think>si-044: Taurus", read("v0", [])["message"]]
    for answers in read("v0", pastes)["found"]:
        assert [(each["value"], each["doubt"]) for each in answers] == [
            ("", "No answer was found under this id.")
        ] * 10
