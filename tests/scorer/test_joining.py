"""The two files that visitors download are what the modules make, and the modules keep to their rules."""

import ast
import re
import subprocess
import sys

import pytest

from maintenance.join_scorer import ROLLUP, joined_javascript, pattern_twins
from maintenance.translate_patterns import translated
from skyfacts import scorer
from skyfacts.base.errors import SkyfactsError
from skyfacts.releases import joined_scorer
from skyfacts.releases.joined_scorer import SOURCE, joined_python, source_of
from skyfacts.scoring.editions import NEWEST, scorer_folder
from tests.scoring.newest.ports import call_node
from tests.tools import require

JOINED = scorer_folder(NEWEST)
STALE = "is stale: run `make scorer`"


def test_the_joined_python_is_not_stale():
    is_fresh = joined_python() == (JOINED / "scorer.py").read_bytes()
    assert is_fresh, f"scorer.py {STALE}"


def test_the_joined_javascript_is_not_stale():
    require("node")
    require(str(ROLLUP))
    is_fresh = joined_javascript() == (JOINED / "scorer.mjs").read_bytes()
    assert is_fresh, f"scorer.mjs {STALE}"


def test_the_translated_patterns_are_not_stale():
    twins = pattern_twins()
    assert sorted(twins) == sorted((SOURCE / "patterns").glob("*.mjs"))
    assert [f"{path.name} {STALE}" for path, text in twins.items() if source_of(path) != text] == []


def test_the_ports_have_the_same_modules_and_none_is_long():
    python, javascript = ({path.stem for path in SOURCE.glob(f"*.{suffix}")} for suffix in ("py", "mjs"))
    assert (python - javascript, javascript - python) == ({"__init__"}, {"index", "strings"})
    modules = [*SOURCE.rglob("*.py"), *SOURCE.rglob("*.mjs")]
    assert [path for path in modules if source_of(path).count("\n") > 500] == []


def comments_in(paths, mark):
    lines = (line.strip() for path in paths for line in source_of(path).split("\n"))
    return {line.removeprefix(mark).strip() for line in lines if line.startswith(mark)}


def test_the_joined_files_keep_the_comments():
    python, javascript = (source_of(JOINED / name) for name in ("scorer.py", "scorer.mjs"))
    assert [each for each in comments_in(SOURCE.rglob("*.py"), "#") if each not in python] == []
    in_javascript = comments_in(SOURCE.glob("patterns/*.py"), "#")
    for mark in ("//", "/* ", "* "):
        in_javascript |= comments_in(SOURCE.glob("*.mjs"), mark)
    assert [each for each in in_javascript if each not in javascript] == []


def test_the_bundler_has_renamed_nothing():
    """It tells two names apart by adding $1, which would leave the comments wrong."""
    assert re.findall(r"\w+\$\d", source_of(JOINED / "scorer.mjs")) == []


def test_both_files_give_the_documented_names_and_importing_runs_nothing():
    names = "ScorerError decode find_final find_precision fraction mark median_size parse_replies read_final"
    names = f"{names} read_reply render reply_proper score tally".split()
    assert scorer.__all__ == names
    imported = subprocess.run([sys.executable, "-BSc", f"from scorer import {', '.join(names)}"], cwd=JOINED)
    assert imported.returncode == 0
    in_camel_case = [re.sub("_([a-z])", lambda part: part[1].upper(), name) for name in names]
    assert call_node("() => Object.keys(scorer)", [None]) == [in_camel_case]


def test_the_joined_python_has_no_syntax_newer_than_3_9():
    assert ast.parse((JOINED / "scorer.py").read_bytes(), feature_version=(3, 9)).body


def test_importing_compiles_no_pattern():
    script = "import re, scorer; print(sum('é' in key[1] for key in re._cache if isinstance(key[1], str)))"
    used = script.replace("; print", "; scorer.read_final('So Leo.', 'sign'); print")
    counts = [
        int(subprocess.check_output([sys.executable, "-BSc", each], cwd=JOINED)) for each in (script, used)
    ]
    assert counts[0] == 0 < counts[1]


def test_a_name_that_two_modules_define_is_refused(tmp_path, monkeypatch):
    (tmp_path / "command.py").write_text('"""One."""\nfrom skyfacts.scorer.other import B\nA = 1\n')
    (tmp_path / "other.py").write_text('"""Two."""\nA = 2\nB = 3\n')
    monkeypatch.setattr(joined_scorer, "SOURCE", tmp_path)
    with pytest.raises(SkyfactsError, match="other and command both define A"):
        joined_python()


@pytest.mark.parametrize("value", ['"|".join(NAMES)', 'f"{NAME!r}"', 'f"`{NAME}"', "A + B"])
def test_a_pattern_that_cannot_be_translated_is_refused(value, tmp_path):
    (tmp_path / "odd.py").write_text(f'"""Odd."""\nPART = {value}\n')
    with pytest.raises(SkyfactsError, match="cannot put this into JavaScript"):
        translated(tmp_path / "odd.py")
