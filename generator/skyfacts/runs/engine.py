"""An engine as a contestant. It is given what each prompt says as data, and never an expected value."""

import signal
import time

from skyfacts.base.errors import SkyfactsError
from skyfacts.engines import Engine, EngineError
from skyfacts.formats.runs import RunLine
from skyfacts.formats.sets import Item
from skyfacts.questions.solver import solver_for
from skyfacts.runs.contestant import Contestant, Meter, QuestionError
from skyfacts.sets import Questions
from skyfacts.versions import FAMILIES


def require_inputs(questions: Questions) -> None:
    if not (questions.has_key and all(entry.facts.are_known for entry in questions.key.values())):
        raise SkyfactsError(
            "an engine takes each question's body, time and place from key.json, so it needs a set that skyfacts "
            "drew, with its key"
        )


class EngineContestant(Contestant):
    blocks = True

    def __init__(self, engine: Engine, questions: Questions) -> None:
        self._solver = solver_for(engine)
        self._questions = questions
        self.served_by = engine.edition

    async def answer(self, item: Item, meter: Meter) -> RunLine:
        facts = self._questions.key[item.id].facts
        started = time.monotonic()
        # asyncio puts off Ctrl-C until the next `await`, which a silent engine would never let us reach.
        deferring = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            reply = FAMILIES[item.family].baseline(facts, self._solver)
        except EngineError as error:
            raise QuestionError(f"the engine reported: {error}", is_the_models=True) from error
        finally:
            signal.signal(signal.SIGINT, deferring)
        seconds = round(time.monotonic() - started, 3)
        return RunLine(
            id=item.id,
            reply=reply,
            finish_reason="stop",
            served_by=self.served_by,
            usage=meter.usage,
            seconds=seconds,
        )
