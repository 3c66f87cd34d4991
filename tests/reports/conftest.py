import pytest

from tests.helpers import jsonl


@pytest.fixture
def right_on(tmp_path):
    """Writes a file of replies that is right on the questions at `places`, and says `other` to the rest."""

    def write(name, questions, places, other="I cannot tell."):
        rows = (
            {"id": item, "reply": entry["answer"] if place in places else other}
            for place, (item, entry) in enumerate(questions.key.items())
        )
        (path := tmp_path / f"{name}.jsonl").parent.mkdir(exist_ok=True)
        path.write_text(jsonl(rows))
        return path

    return write
