"""Our own engine with the very search that drew the keys, so that conformance tests that search too."""

from datetime import datetime

from skyfacts.base.times import Span, from_timestamp
from skyfacts.base.zodiac import Body, Direction
from skyfacts.engines.own import OwnEngine
from skyfacts.questions.solver import Solver
from skyfacts.sky.clock import timestamps_at
from skyfacts.sky.events import Sky


class OwnSolver(Solver):
    def __init__(self) -> None:
        super().__init__(OwnEngine())

    def find_passage(
        self, body: Body, other: Body | None, value: float, period: Span, *, forward: bool = False
    ) -> datetime | None:
        found = Sky(period).course(body, other).crossings(360.0, value, period)
        times = map(from_timestamp, timestamps_at(found.days[~(found.decreasing & forward)]).tolist())
        return next(filter(period.holds, times), None)

    def find_station(self, body: Body, direction: Direction, period: Span) -> datetime | None:
        return next((each.at for each in Sky(period).stations(body) if each.type is direction), None)
