"""Inspect holds a call to the tool's schema before the checker sees it, and must let through what models send."""

import json

from skyfacts import load_set
from skyfacts.facts.tools import call_tool
from tests.facts.model_calls import CALLS, CLAIM
from tests.integration.test_harnesses import harness
from tests.runs.scripted import chat_server, completion, tool_call


def test_calls_as_models_make_them(tmp_path):
    questions, results = load_set("v0"), []
    calls = [*((tool, sent) for tool, sent, _ in CALLS), ("check_sky_fact", CLAIM | {"body": "Mercurry"})]
    by_id = dict(zip((item["id"] for item in questions.items), calls, strict=False))

    def script(name, request):
        if len(request["messages"]) == 1:
            return tool_call(*by_id[name])
        results.append((list(by_id).index(name), request["messages"][-1]["content"]))
        return completion("Leo")

    with chat_server(questions, script) as server:
        options = (
            "--model",
            "openai-api/local/scripted",
            "--display",
            "none",
            "--limit",
            str(len(calls)),
            "-T",
            "set=v0",
        )
        harness(
            "inspect",
            "eval",
            "skyfacts/sky_with_tools",
            *options,
            cwd=tmp_path,
            LOCAL_BASE_URL=server.url,
            LOCAL_API_KEY="none",
        )
    *answered, refused = (text for _, text in sorted(results))
    assert answered == [json.dumps(call_tool(tool, meant)) for tool, _, meant in CALLS]
    assert "Did you mean Mercury" in refused
