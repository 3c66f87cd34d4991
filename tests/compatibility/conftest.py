import pytest

from tests.compatibility.releases import unpack


@pytest.fixture
def stored(release, tmp_path):
    """A copy of what a user stored with the release."""
    return unpack(release, tmp_path / "stored")
