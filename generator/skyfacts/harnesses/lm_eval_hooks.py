"""The functions that `lm_eval_tasks/skyfacts.yaml` names."""

from functools import cache

from datasets import Dataset

from skyfacts.base.files import DEFAULT_SET, Json
from skyfacts.harnesses import metrics_of
from skyfacts.replies.export import question_rows
from skyfacts.scoring import mark
from skyfacts.sets import open_set

_load_once = cache(open_set)


def load(**metadata: object) -> dict[str, Dataset]:
    """lm-eval passes `--metadata`, and the model's arguments with it."""
    source = str(metadata.get("set", DEFAULT_SET))
    return {
        "test": Dataset.from_list([row | {"source": source} for row in question_rows(_load_once(source))])
    }


def process_results(doc: Json, results: list[str | None]) -> dict[str, float]:
    return metrics_of(mark(_load_once(doc["source"]), doc["id"], results[0]))
