"""The known faults, and the trial of the findings on programs with planted ones, as they are published."""

from collections.abc import Iterable
from typing import NamedTuple

from skyfacts.evidence import planted
from skyfacts.evidence.findings import FAULTS
from skyfacts.formats.evidence import PlantedFaults, PlantedProgram


class Outcome(NamedTuple):
    """What came of one program, and the libraries on which it came out so."""

    program: PlantedProgram
    libraries: list[str]


class Programs:
    """Some programs of the trial, and their counts."""

    def __init__(self, programs: Iterable[PlantedProgram]) -> None:
        self.programs = list(programs)
        self.count = len(self.programs)
        self.caught = sum(each.is_caught for each in self.programs)
        self.fully_named = sum(not each.missed for each in self.programs)
        self.misnamed = sum(bool(each.misnamed) for each in self.programs)

    def outcomes(self) -> list[Outcome]:
        alike: dict[object, Outcome] = {}
        for each in self.programs:
            outcome = alike.setdefault((each.what, each.is_caught, *each.named), Outcome(each, []))
            outcome.libraries.append(each.library)
        return list(alike.values())


class FaultTrial:
    def __init__(self) -> None:
        programs = PlantedFaults.read(planted.record_path()).programs
        self.faults = FAULTS
        self.one = Programs(each for each in programs if len(each.planted) == 1)
        self.two = Programs(each for each in programs if len(each.planted) > 1)
        self.unknown = Programs(each for each in programs if not (each.planted or each.is_correct))
        self.correct = Programs(each for each in programs if each.is_correct)
