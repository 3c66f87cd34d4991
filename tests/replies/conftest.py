import pytest

from skyfacts.replies.columns import Wishes
from skyfacts.replies.reading import read_replies


@pytest.fixture
def read(tmp_path, v0):
    def read(content, **options):
        path = tmp_path / "replies"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_replies(path, Wishes(v0.stored, **options))

    return read
