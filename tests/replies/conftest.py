import pytest

from skyfacts.replies.files import ReplyFile
from skyfacts.replies.found import ReadOptions


@pytest.fixture
def read(tmp_path, v0):
    def read(content, questions=v0, **options):
        path = tmp_path / "replies"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return ReplyFile(path).replies(ReadOptions(questions.stored, **options))

    return read
