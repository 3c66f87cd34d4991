import json
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from skyfacts.facts.tools import TOOLS
from skyfacts.formats.schemas import published_schemas
from skyfacts.sets import published_versions
from tests.helpers import REPOSITORY, read_json

DOWNLOADS = REPOSITORY / "downloads"
SCHEMAS = published_schemas()


def errors(name, document):
    schema = SCHEMAS[name]
    Draft202012Validator.check_schema(schema)
    return [error.message[:200] for error in Draft202012Validator(schema).iter_errors(document)]


@pytest.mark.parametrize("name", ["items", "key", "tool-answers"])
@pytest.mark.parametrize("version", published_versions())
def test_a_versions_files_fit_their_schemas(version, name):
    assert errors(name, json.loads((DOWNLOADS / version / f"{name}.json").read_bytes())) == []


@pytest.mark.parametrize("folder", sorted(DOWNLOADS.glob("results/*")), ids=lambda folder: folder.name)
def test_runs_their_replies_and_their_scores_fit_theirs(folder):
    record = json.loads((folder / "run.json").read_bytes())
    scorer = DOWNLOADS / record["set"]["version"] / "scorer.py"
    assert errors("run", record) == []
    lines = (folder / "replies.jsonl").read_bytes().splitlines()
    assert [found for line in lines for found in errors("reply", json.loads(line))] == []
    assert (
        errors(
            "scores", json.loads(subprocess.check_output([sys.executable, scorer, folder / "replies.jsonl"]))
        )
        == []
    )


def test_the_conformance_rows_fit_theirs():
    assert errors("conformance", json.loads((DOWNLOADS / "conformance/baseline.json").read_bytes())) == []


def test_the_schemas_refuse_what_is_wrong(v0):
    assert errors("items", v0.document | {"seed": "leaked"})
    entry = v0.key["si-001"]
    for facts in (entry["facts"] | {"sign": "Leo"}, {"body": "Sun"}):
        assert errors("key", v0.key_document | {"items": [entry | {"facts": facts}]})
    assert errors("reply", {"id": "si-001", "reply": [5]})


def test_the_site_publishes_these_very_schemas(site):
    published = {path.name: read_json(path) for path in (site / "downloads/schemas").iterdir()}
    assert published == {f"{name}.schema.json": schema for name, schema in SCHEMAS.items()}
    assert errors("conformance", read_json(site / "downloads/conformance/rows.json")) == []


@pytest.mark.parametrize("name", TOOLS)
def test_a_tools_input_schema_stands_without_references(name):
    schema = TOOLS[name].input_schema
    Draft202012Validator.check_schema(schema)
    assert "$ref" not in json.dumps(schema)
    assert "$defs" not in json.dumps(schema)
    assert "Pluto" in json.dumps(schema["properties"]["body"])
