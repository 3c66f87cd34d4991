"""The fact checker: one implementation behind the Python API, the command line and the MCP server."""
