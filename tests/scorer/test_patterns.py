"""Every pattern of the scorer has a comment and examples, and both ports do with those as they say."""

import ast
import importlib
import re
from pathlib import Path
from typing import NamedTuple

import pytest

from skyfacts.releases.joined_scorer import SOURCE
from skyfacts.scorer.grammar import Grammar
from skyfacts.scorer.matching import Pattern, Rewrite
from skyfacts.scorer.patterns.grammars import ANGLE_OPENING
from tests.scoring.programs import call_node

MODULES = sorted((SOURCE / "patterns").glob("[!_]*.py"))


class Defined(NamedTuple):
    """A pattern, with the names and indices that lead to it from its module in JavaScript."""

    module: Path
    route: list[str | int]
    pattern: Pattern | Rewrite


def camel_case(name):
    return re.sub("_([a-z])", lambda part: part[1].upper(), name)


def patterns_within(value, module, route):
    if isinstance(value, Pattern | Rewrite):
        yield Defined(module, route, value)
    elif isinstance(value, Grammar):
        for field, member in value._asdict().items():
            yield from patterns_within(member, module, [*route, camel_case(field)])
    elif isinstance(value, list):
        for index, member in enumerate(value):
            yield from patterns_within(member, module, [*route, index])


def all_patterns():
    """Each pattern once, though a module may also hold those that it imports."""
    found = {}
    for path in MODULES:
        module = importlib.import_module(f"skyfacts.scorer.patterns.{path.stem}")
        for statement in ast.parse(path.read_bytes()).body:
            if isinstance(statement, ast.Assign):
                name = statement.targets[0].id
                for each in patterns_within(getattr(module, name), path, [name]):
                    found.setdefault(each.pattern, each)
    return list(found.values())


PATTERNS = all_patterns()


def makings_in(path):
    """The calls in a module that make a pattern."""
    calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    return [call for call in calls if ast.unparse(call.func) in ("Pattern", "Rewrite")]


def examples_of(pattern):
    """Each text, with what it becomes: rewritten, or with its first match between « and »."""
    if isinstance(pattern, Rewrite):
        taken = pattern.takes
    else:
        marked = (text if "«" in text else f"«{text}»" for text in pattern.takes)
        taken = {text.replace("«", "").replace("»", ""): text for text in marked}
    return [*taken.items(), *((text, text) for text in pattern.leaves)]


def outcome_in_python(pattern, text):
    if isinstance(pattern, Rewrite):
        return pattern.apply(text)
    match = pattern.for_value(ANGLE_OPENING).find(text)
    return f"{text[: match.start()]}«{match[0]}»{text[match.end() :]}" if match else text


def in_python(cases):
    return [outcome_in_python(each.pattern, text) for each, text in cases]


def in_node(cases):
    outcome = """async ([module, route, text, opening]) => {
        const pattern = route.reduce((holder, step) => holder[step], await import(module));
        if ("replacement" in pattern) return pattern.apply(text);
        const match = pattern.forValue(opening).find(text);
        return match ? `${text.slice(0, match.index)}«${match[0]}»${text.slice(match.index + match[0].length)}` : text;
    }"""
    inputs = [
        [each.module.with_suffix(".mjs").as_uri(), each.route, text, ANGLE_OPENING] for each, text in cases
    ]
    return call_node(outcome, inputs)


@pytest.mark.parametrize("run", [in_python, in_node])
def test_every_pattern_takes_and_leaves_its_examples(run):
    examples = [(each, *example) for each in PATTERNS for example in examples_of(each.pattern)]
    outcomes = run([(each, text) for each, text, _ in examples])
    failures = [
        f"{each.module.name} {each.route}: {outcome!r}, not {expected!r}"
        for (each, _, expected), outcome in zip(examples, outcomes, strict=True)
        if outcome != expected
    ]
    assert failures == []


def test_every_pattern_has_a_text_that_it_takes_and_one_that_it_leaves():
    lacking = []
    for each in PATTERNS:
        is_left = {text == outcome for text, outcome in examples_of(each.pattern)}
        if is_left != {True, False}:
            lacking.append(f"{each.module.name} {each.route}")
    assert lacking == []


def test_no_pattern_is_made_where_these_tests_would_miss_it():
    assert sum(len(makings_in(path)) for path in MODULES) == len(PATTERNS)
    others = [path for path in SOURCE.glob("*.py") if path.name != "matching.py"]
    uses_re = re.compile(r"\bre\.(?!Match\b)")
    assert [path.name for path in others if makings_in(path) or uses_re.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.name)
def test_every_part_and_pattern_has_a_comment_above_it(path):
    lines = path.read_text("utf-8").split("\n")
    definitions = [each for each in ast.parse(path.read_bytes()).body if isinstance(each, ast.Assign)]
    first_lines = [lines[node.lineno - 1] for node in definitions + makings_in(path)]
    lines_above = [lines[node.lineno - 2] for node in definitions + makings_in(path)]
    bare = [
        line
        for line, above in zip(first_lines, lines_above, strict=True)
        if not above.strip().startswith("#")
    ]
    assert bare == []
