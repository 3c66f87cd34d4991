"""JSON Schemas, made from the shapes."""

from typing import Any

from pydantic import TypeAdapter

from skyfacts.base.files import Json

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_LEFT_OUT = ("$ref", "$defs", "title", "default")


def _plain(node: Any, definitions: Json) -> Any:
    """With references spelt out and no titles or defaults, which not every model's server takes."""
    if isinstance(node, list):
        return [_plain(each, definitions) for each in node]
    if not isinstance(node, dict):
        return node
    whole = definitions.get(node.get("$ref", "").rpartition("/")[2], {}) | node
    return {name: _plain(each, definitions) for name, each in whole.items() if name not in _LEFT_OUT}


def schema_of(shape: type) -> Json:
    schema = TypeAdapter(shape).json_schema()
    return dict(_plain(schema, schema.get("$defs", {})))


def published_schemas() -> dict[str, Json]:
    from skyfacts.formats import evidence, runs, scores, sets

    shapes = {
        "conformance": evidence.ConformanceReport,
        "items": sets.ItemsFile,
        "key": sets.KeyFile,
        "reply": runs.ReplyLine,
        "run": runs.RunRecord,
        "scores": scores.ScorerOneScores,
        "scores-2": scores.ScorerTwoScores,
        "scores-3": scores.ScorerThreeScores,
        "scores-4": scores.Scores,
        "tool-answers": evidence.ToolAnswers,
    }
    return {name: {"$schema": _DIALECT, **schema_of(shape)} for name, shape in shapes.items()}
