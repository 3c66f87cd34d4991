"""`inspect eval skyfacts/sky` and `inspect eval skyfacts/sky_with_tools`."""

import json
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate, use_tools
from inspect_ai.tool import ToolDef, ToolError, ToolParams

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import DEFAULT_SET
from skyfacts.formats.runs import MOST_TOOL_CALLS, Ending
from skyfacts.formats.scores import Reading
from skyfacts.harnesses import METRICS, metrics_of
from skyfacts.scoring import mark, own_reading
from skyfacts.sets import open_set


def _is_refusal(output: ModelOutput) -> bool:
    if not output.choices:
        return False
    flagged = any(getattr(part, "refusal", None) for part in output.message.content)
    return flagged or output.stop_reason == "content_filter"


@scorer(metrics={name: [mean(), stderr()] for name in METRICS})
def sky_scorer(set: str) -> Scorer:
    questions = open_set(set)

    async def score(state: TaskState, target: Target) -> Score:
        # After an error in the middle of a tool loop, the output is an earlier turn's, and no reply.
        has_reply = state.messages[-1].role == "assistant" and not _is_refusal(state.output)
        reply = state.output.completion if has_reply else None
        cut_off = reply is not None and state.output.stop_reason in ("max_tokens", "model_length")
        row = mark(questions, str(state.sample_id), reply, Ending.CUT_OFF if cut_off else Ending.COMPLETE)
        return Score(
            value=metrics_of(row),
            answer=row.value if own_reading(questions) is Reading.STRICT else row.final_value,
        )

    return score


def _task(name: str, **options: Any) -> Task:
    questions = open_set(name)
    samples = [
        Sample(
            item.prompt,
            id=item.id,
            target=questions.key[item.id].accepted,
            metadata={"family": item.family, "set": questions.version}
            | ({"rung": item.rung} if item.rung else {}),
        )
        for item in questions.items
    ]
    # Without `score_on_error`, Inspect leaves a sample that errored out of the denominator.
    return Task(samples, scorer=sky_scorer(name), fail_on_error=False, score_on_error=True, **options)


def _tool(name: str) -> ToolDef:
    from skyfacts.facts.tools import TOOLS, call_tool

    tool = TOOLS[name]

    async def execute(**kwargs: Any) -> str:
        try:
            return json.dumps(call_tool(name, kwargs))
        except SkyfactsError as error:
            raise ToolError(str(error)) from error

    # A reply is already bounded, and Inspect's default would cut a long list of events in the middle.
    return ToolDef(
        execute, name, tool.description, ToolParams.model_validate(tool.forgiving_schema), max_output=10**6
    )


@task
def sky(set: str = DEFAULT_SET) -> Task:
    """Questions about the sky, answered unaided."""
    return _task(set)


@task
def sky_with_tools(set: str = DEFAULT_SET) -> Task:
    """The same questions, with the fact checker's tools on offer."""
    from skyfacts.facts.tools import TOOLS

    solver = [use_tools([_tool(name) for name in TOOLS]), generate()]
    # The prompt, a call and its result for each turn, and room for the reply.
    return _task(set, solver=solver, message_limit=2 * MOST_TOOL_CALLS + 3)
