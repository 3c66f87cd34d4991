"""What lets the site's search find a question by its id."""

import json
from collections import defaultdict
from collections.abc import Iterable

from skyfacts.publication.version import Version


def question_index(versions: Iterable[Version]) -> dict[str, bytes]:
    """Return a file of the questions by id.

    It is kept apart from the theme's index, which every page loads and which would split an id at its hyphen.
    """
    questions: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for version in versions:
        for example in version.examples:
            questions[example.item.id][version.name] = example.question
    return {"assets/questions.json": json.dumps(questions).encode()}
