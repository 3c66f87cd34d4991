import asyncio
import json
import signal
import subprocess

import pytest
from mcp import Client, StdioServerParameters
from mcp.shared.exceptions import MCPError

from skyfacts.facts.tools import call_tool
from tests.facts.model_calls import CALLS, CLAIM
from tests.helpers import COMMAND, PATIENCE

REFUSED = [
    ("check_sky_fact", CLAIM | {"body": "Mercurry"}, "Did you mean Mercury"),
    ("check_sky_fact", CLAIM | {"colour": "red"}, "unknown argument 'colour'"),
    ("check_sky_fact", {}, "kind is missing"),
    ("find_sky_events", {"from": "1800-01-01", "to": "2199-12-31"}, "at most 500 events"),
    ("get_sky_positions", {"instant": "2024-01-01T00:00"}, "no offset"),
    ("get_sky_positions", {"place": "Birmingham"}, "Birmingham, Alabama"),
]


async def conversation():
    async with Client(StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"])) as client:
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == ["check_sky_fact", "find_sky_events", "get_sky_positions"]
        assert all(tool.annotations.read_only_hint and tool.output_schema for tool in tools)

        for name, arguments, message in REFUSED:
            reply = await client.call_tool(name, arguments)
            assert reply.is_error
            assert message in reply.content[0].text

        with pytest.raises(MCPError, match="there is no tool") as unknown:
            await client.call_tool("cast_horoscope", {})
        assert unknown.value.code == -32602

        # The client also holds each of these replies to the tool's output schema.
        checked = await client.call_tool("check_sky_fact", CLAIM)
        assert checked.structured_content["result"]["answer"] == "false"
        found = await client.call_tool("find_sky_events", {"from": "2041-01-01", "to": "2041-12-31"})
        events = found.structured_content["events"]
        assert [e["at"][:10] for e in events if (e["body"], e.get("sign")) == ("Sun", "aries")] == [
            "2041-03-20"
        ]
        placed = await client.call_tool("get_sky_positions", {"instant": "1985-02-15T23:26Z"})
        assert placed.structured_content["positions"][0]["sign"] == "aquarius"
        here = await client.call_tool("get_sky_positions", {"place": "Austin, TX"})
        assert here.structured_content["place"]["zone"] == "America/Chicago"
        for name, sent, meant in CALLS:
            assert (await client.call_tool(name, sent)).structured_content == call_tool(name, meant)


def test_a_real_client_gets_answers_and_the_server_outlives_bad_input():
    asyncio.run(asyncio.wait_for(conversation(), PATIENCE))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_server_while_its_input_is_open(stop):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "mcp"], text=True, **pipes) as server:
        print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"}), file=server.stdin, flush=True)
        assert json.loads(server.stdout.readline())["id"] == 1
        server.send_signal(stop)
        assert (server.wait(PATIENCE), server.stderr.read()) == (-stop, "")
