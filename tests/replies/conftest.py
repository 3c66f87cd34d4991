import pytest

from skyfacts.replies.files import ReplyFile
from skyfacts.replies.found import ReadOptions


@pytest.fixture
def read(tmp_path, v0):
    def read(content, **options):
        path = tmp_path / "replies"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return ReplyFile(path).replies(ReadOptions(v0.stored, **options))

    return read
