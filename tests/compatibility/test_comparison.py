"""The comparison lets through what the promise allows, and nothing else."""

import pytest

from tests.compatibility.comparison import assert_kept, masked

RELEASED = {
    "count": 1,
    "lon": 10.5,
    "passed": True,
    "zone": None,
    "at": "2024-04-01T22:14:30Z",
    "instant": "2024-04-01T00:00:00Z",
    "rows": [{"id": "a"}, {"id": "b"}],
    "receipt": masked({"receipt": {"engine": "1"}}, "receipt")["receipt"],
}


@pytest.mark.parametrize(
    "change",
    [
        {"added": 1},
        {"rows": [{"id": "a", "added": 1}, {"id": "b"}]},
        {"lon": 10.5000001},
        {"at": "2024-04-01T22:14:31Z"},
        {"receipt": {"engine": "2"}},
    ],
    ids=str,
)
def test_additions_and_noise_pass(change):
    assert_kept(RELEASED, RELEASED | change)


@pytest.mark.parametrize(
    "change",
    [
        {"count": 2},
        {"count": True},
        {"lon": 10.500001},
        {"lon": "10.5"},
        {"lon": float("nan")},
        {"passed": 1},
        {"zone": "UTC"},
        {"at": "2024-04-01T22:14:32Z"},
        {"at": "2024-04-01T22:14:30+00:00"},
        {"instant": "2024-04-01T00:00:01Z"},
        {"rows": [{"id": "a"}]},
        {"rows": [{"id": "b"}, {"id": "a"}]},
        {"rows": [{"id": "a"}, {"name": "b"}]},
        {"receipt": {}},
    ],
    ids=str,
)
def test_a_break_fails_and_is_named(change):
    with pytest.raises(AssertionError, match=f"^/{next(iter(change))}"):
        assert_kept(RELEASED, RELEASED | change)
