"""A program written against a released commit keeps working."""

import re
from importlib.metadata import version

import pytest

import skyfacts
from tests.compatibility import observe
from tests.compatibility.comparison import assert_kept
from tests.compatibility.releases import RELEASES, baseline

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def every_call(name, title):
    cases = [
        pytest.param(release, call, id=f"{release.name}-{call[title].split()[0]}-{number}")
        for release in RELEASES
        for number, call in enumerate(baseline(release, name))
    ]
    return pytest.mark.parametrize(("release", "call"), cases)


def test_the_releases_are_pinned():
    assert {"09f5f07", "cb24362"} <= {release.name for release in RELEASES}


@every_call("commands", "command")
def test_a_command_prints_what_it_did(call, stored):
    if "anthropic-batch" in call["command"] and "--max-tokens" not in call["command"]:
        call = call | {"command": call["command"] + " --max-tokens 8192"}  # the changelog's upgrade step
    assert_kept(call["result"], observe.command_result(call, stored))


@every_call("functions", "function")
def test_a_function_returns_what_it_did(call, stored, monkeypatch):
    monkeypatch.chdir(stored)
    assert_kept(call["result"], observe.function_result(call))


def conformance_noise(row):
    if row["unit"] == "min":
        return {"error": 1 / 60}
    # Chiron is integrated, so its place depends on the integrator's step.
    arcsec = 0.2 if row.get("body") == "Chiron" else 0.001
    return {"error": arcsec, "value": arcsec / 3600, "error_deg": arcsec / 3600}


@every_release
def test_conformance_rows_are_kept(release):
    released, now = baseline(release, "conformance"), observe.conformance()
    assert_kept(released["versions"], now["versions"])
    for name, row in released["rows"].items():
        assert_kept({name: row}, now["rows"], conformance_noise(row))


@every_release
def test_mcp_tools_take_and_give_what_they_did(release):
    released = baseline(release, "mcp")
    tools, results = observe.mcp_results(released["calls"])
    for name, tool in released["tools"].items():
        assert_kept(tool["arguments"], tools[name]["arguments"])
        assert set(tools[name]["required"]) <= set(tool["required"])
    assert_kept([call["result"] for call in released["calls"]], results)


@every_release
def test_public_names_keep_their_keys_and_parameters(release):
    assert_kept(baseline(release, "names"), {name: observe.public_name(name) for name in skyfacts.__all__})


@every_release
def test_parameters_keep_their_order_and_new_ones_are_optional(release):
    functions = {name: each for name, each in baseline(release, "names").items() if "parameters" in each}
    for name, function in functions.items():
        released, now = function["parameters"], observe.public_name(name)["parameters"]
        assert [parameter for parameter in now if parameter in released] == list(released), name
        added = [now[parameter] for parameter in now.keys() - released.keys()]
        assert all("default" in each or each["kind"].startswith("VAR_") for each in added), name


@every_release
def test_commands_keep_their_flags_and_choices(release):
    released = baseline(release, "help")
    assert_kept(released, {command: observe.command_help(command) for command in released})


@every_release
def test_the_site_keeps_its_addresses(release, site):
    # The changelog's upgrade step: the wheel is named for the package's version.
    names = (
        re.sub(r"-[\d.]+(?=-py3)", f"-{version('skyfacts')}", name) for name in baseline(release, "addresses")
    )
    assert [name for name in names if not (site / name).is_file()] == []
