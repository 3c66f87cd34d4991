"""The tools over the Model Context Protocol, on standard input and output.

This uses the SDK's low-level server. The high-level one would drop an unknown argument in silence, and
refuse a name in the wrong case before the fact checker could read it.
"""

import asyncio
import json
from importlib.metadata import version

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.signals import end_at_once_on_stop_signals
from skyfacts.facts.tools import TOOLS, call_tool, tool_named
from skyfacts.formats.schemas import schema_of
from skyfacts.sky.kernel import kernel

_READ_ONLY = types.ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


async def _list_tools(_context: object, _page: object) -> types.ListToolsResult:
    tools = [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=tool.input_schema,
            output_schema=schema_of(tool.reply),
            annotations=_READ_ONLY,
        )
        for tool in TOOLS.values()
    ]
    return types.ListToolsResult(tools=tools)


async def _call_tool(_context: object, call: types.CallToolRequestParams) -> types.CallToolResult:
    try:
        tool_named(call.name)
    except SkyfactsError as error:
        # By the protocol, only a tool that exists can report an error as its result.
        raise MCPError(types.INVALID_PARAMS, str(error)) from error
    try:
        reply = call_tool(call.name, call.arguments or {})
    except SkyfactsError as error:
        return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
    return types.CallToolResult(content=[types.TextContent(text=json.dumps(reply))], structured_content=reply)


async def _serve() -> None:
    server: Server[object] = Server(
        "skyfacts",
        version=version("skyfacts"),
        instructions="Calculate signs, retrogrades and Moon phases with these tools; do not recall them.",
        on_list_tools=_list_tools,
        on_call_tool=_call_tool,
    )
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def serve() -> None:
    kernel()  # a fault here is the installation's, not every call's
    # The SDK reads its input in a thread that cannot be cancelled, so unwinding would wait for the next line.
    end_at_once_on_stop_signals()
    asyncio.run(_serve())
