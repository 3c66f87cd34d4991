"""Using skyfacts from outside, in the same way when a release is pinned and when it is tested."""

import asyncio
import csv
import inspect
import io
import json
import os
import re
import shlex
import subprocess
import sys

from mcp import Client, StdioServerParameters
from typing_extensions import is_typeddict

import skyfacts
from tests.compatibility.releases import HERE, read_json, read_jsonl
from tests.helpers import COMMAND, PATIENCE, run
from tests.runs.scripted import (
    chat_server,
    completion,
    failure,
    message_item,
    response,
    response_stream,
    tool_call,
)

CLAIM = {"kind": "retrograde", "body": "Mercury", "date": "2024-04-10"}
# Stands in a run's options for the command of `toy_engine.py`, whose path differs from one machine to the next.
TOY_ENGINE = "TOY_ENGINE"


def succeed(command, folder=None, **options):
    done = run(*shlex.split(command), cwd=folder, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def _table(text):
    """Columns go by position, so that a new one may follow the old ones and go nowhere else."""
    reader = csv.DictReader(io.StringIO(text))
    rows = list(reader)
    return {"columns": {str(place): name for place, name in enumerate(reader.fieldnames)}, "rows": rows}


READERS = {"json": json.loads, "jsonl": lambda text: list(map(json.loads, text.splitlines())), "csv": _table}


def command_result(call, folder):
    done = run(*shlex.split(call["command"]), cwd=folder, input=call.get("input", ""))
    assert done.stdout, done.stderr
    return {"status": done.returncode, "output": READERS[call["prints"]](done.stdout)}


def function_result(call):
    try:
        return {"returns": getattr(skyfacts, call["function"])(*call["arguments"], **call["keywords"])}
    except skyfacts.SkyfactsError:
        return {"raises": "SkyfactsError"}


def conformance():
    document = json.loads(succeed("conformance --json"))
    names = ("suite", "section", "case", "cusp")
    rows = {" ".join(str(row[name]) for name in names if name in row): row for row in document["rows"]}
    return document | {"rows": rows}


def _option(usage):
    choices = re.search(r"\{(.*)\}", usage)
    listed = choices[1].split(",") if choices else []
    return {"takes a value": " " in usage.split(", ")[-1], "choices": dict.fromkeys(listed, True)}


def command_help(command):
    """The flags and the subcommands that `--help` lists."""
    text = succeed(f"{command} --help", env={"COLUMNS": "200", "NO_COLOR": "1"})
    usages = re.findall(r"^  (-\S+(?: \S+)*)", text, re.MULTILINE)
    flags = {flag: _option(usage) for usage in usages for flag in re.findall(r"(?:^|, )(-[\w-]+)", usage)}
    subcommands = re.findall(r"^    ([a-z][\w-]*)", text, re.MULTILINE)
    return {"flags": flags, "commands": dict.fromkeys(subcommands, True)}


def _parameter(parameter, place):
    position = {} if parameter.kind is parameter.KEYWORD_ONLY else {"position": place}
    default = {} if parameter.default is parameter.empty else {"default": parameter.default}
    return {"kind": parameter.kind.name, **position, **default}


def public_name(name):
    value = getattr(skyfacts, name)
    if is_typeddict(value):
        keys, required = sorted(value.__annotations__), sorted(value.__required_keys__)
        return {"keys": dict.fromkeys(keys, True), "required": dict.fromkeys(required, True)}
    if inspect.isclass(value):
        builtin = [base.__name__ for base in value.__mro__ if base.__module__ == "builtins"]
        return {"bases": dict.fromkeys(builtin, True)}
    parameters = inspect.signature(value).parameters.values()
    return {"parameters": {each.name: _parameter(each, place) for place, each in enumerate(parameters)}}


def _tool(schema):
    arguments = {
        name: {"type": each["type"], "choices": dict.fromkeys(each.get("enum", []), True)}
        for name, each in schema["properties"].items()
    }
    return {"arguments": arguments, "required": schema.get("required", [])}


def _tool_result(reply):
    if reply.is_error:
        return {"refused": True}
    assert json.loads(reply.content[0].text) == reply.structured_content
    return {"returns": reply.structured_content}


async def _converse(calls):
    server = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=dict(os.environ))
    async with Client(server) as client:
        tools = {tool.name: _tool(tool.input_schema) for tool in (await client.list_tools()).tools}
        replies = [await client.call_tool(call["tool"], call["arguments"]) for call in calls]
    return tools, list(map(_tool_result, replies))


def mcp_results(calls):
    return asyncio.run(asyncio.wait_for(_converse(calls), PATIENCE))


def _scripted_reply(place, answer, request):
    if place % 5 == 0 and "tools" in request and len(request["messages"]) == 1:
        return tool_call("check_sky_fact", CLAIM)
    return [
        completion(answer, reasoning_content="Scripted reasoning."),
        completion("Scripted, with a 26° and a ♎.\nLibra"),
        completion("Scripted, and cut o", "length"),
        completion(f"The script says {answer}, in a sentence."),
        completion(f"**{answer}**"),
    ][place % 5]


def _scripted_measure(turn, answer, kind):
    """It goes by the turn, so that the samples of one question differ."""
    wrong = "1.5" if kind == "degrees" else "2001-01-01 00:00:00"
    return [
        completion(f"Scripted.\n{answer}"),
        completion(f"Answer: {answer}"),
        completion(wrong),
        completion(answer, "length"),
        completion(f"\\boxed{{{answer}}}"),
    ][turn % 5]


def _scripted_response(place, answer):
    text = [f"{answer} ± 0.001", "About 100.\n100 +/- 20", "I cannot tell."][place % 3]
    return response_stream(response(message_item(text)))


def _contestant_options(options, server):
    words = shlex.split(options)
    if "--engine" in words:
        words[words.index(TOY_ENGINE)] = shlex.join([sys.executable, str(HERE / "toy_engine.py")])
    elif "--command" not in words:
        words += ["--base-url", server.url]
    return words


def scripted_run(options, set_name, folder, failing=()):
    """Run against a server that follows a script. Gives the finished process and the ids that it was asked."""
    questions = skyfacts.load_set(folder / set_name)
    places = {item["id"]: place for place, item in enumerate(questions.items)}

    def script(name, request):
        if name.rpartition("_")[2] in failing:
            return failure(500, "Scripted failure.")
        item, answer = questions.items[places[name]], questions.key[name]["answer"]
        if "input" in request:
            return _scripted_response(places[name], answer)
        if "tolerance" in item:
            return _scripted_measure(len(server.asked), answer, item["answer"])
        return _scripted_reply(places[name], answer, request)

    with chat_server(questions, script) as server:
        arguments = ["--set", set_name, *_contestant_options(options, server)]
        done = run("run", *arguments, cwd=folder, env={"OPENAI_API_KEY": "scripted"})
    return done, server.asked


def run_folder(folder):
    replies = {row["id"]: row for row in read_jsonl(folder / "replies.jsonl")}
    samples = read_jsonl(folder / "samples.jsonl") if (folder / "samples.jsonl").exists() else []
    return {"record": read_json(folder / "run.json"), "replies": replies, "samples": samples}


def standalone_score(set_folder, replies):
    command = [sys.executable, set_folder / "scorer.py", replies]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
