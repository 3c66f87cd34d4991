"""A program written against a released commit keeps working."""

import hashlib
import re
from importlib.metadata import version

import pytest

import skyfacts
from tests.compatibility import observe
from tests.compatibility.comparison import assert_kept
from tests.compatibility.releases import HERE, RELEASES, baseline
from tests.compatibility.upgrades import expected_now, upgraded_command, with_percentage_points
from tests.helpers import snapshot

PINS = {
    "09f5f07": "f1640f59ed23c96c9ead75e7f3d7550ef78a71ef577096a0398716476e28334a",
    "cb24362": "e36616e70c274bd16bf6cf095b6c2a4d528ac85ccd1b07c320697a27f899dcf6",
    "b87fec0": "243705a9c651f185b563ad6a6b6a1d731c21ae230c6499507416077bef716be5",
}
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def every_call(name, title):
    cases = [
        pytest.param(release, call, id=f"{release.name}-{call[title].split()[0]}-{number}")
        for release in RELEASES
        for number, call in enumerate(baseline(release, name))
    ]
    return pytest.mark.parametrize(("release", "call"), cases)


@pytest.mark.parametrize(("commit", "digest"), PINS.items())
def test_a_pin_is_as_it_was_recorded(commit, digest):
    """Recording a pin again, or editing it, would let any change pass for compatible."""
    files = sorted((path.as_posix(), data) for path, data in snapshot(HERE / commit).items())
    listing = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in files)
    assert hashlib.sha256(listing.encode()).hexdigest() == digest


def test_every_pin_has_its_digest_and_every_version_is_in_a_pin():
    assert [release.name for release in RELEASES] == sorted(PINS)
    drawn = {name.removeprefix("private-") for release in RELEASES for name in baseline(release, "draws")}
    assert drawn == {"v0", "v1", "v2", "v3"}


@every_call("commands", "command")
def test_a_command_prints_what_it_did(release, call, stored):
    now = observe.command_result(call | {"command": upgraded_command(release, call["command"])}, stored)
    assert_kept(expected_now(release, call["command"], call["result"]), now)


@every_call("functions", "function")
def test_a_function_returns_what_it_did(call, stored, monkeypatch):
    monkeypatch.chdir(stored)
    assert_kept(with_percentage_points(call["result"]), observe.function_result(call))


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
