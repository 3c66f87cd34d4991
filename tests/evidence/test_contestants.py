import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.zodiac import Body
from skyfacts.engines.formulas import FORMULAS, MainTerms
from skyfacts.evidence import contestants
from skyfacts.publication.methods import scored_methods
from skyfacts.publication.pooled_precision import moved_precisions
from skyfacts.questions.solver import Solver
from skyfacts.scoring.editions import released_scorer
from skyfacts.sets import published_set
from tests.helpers import edit_json, read_json, utc


@pytest.mark.parametrize(
    ("body", "day", "longitude", "within"),
    [
        # Meeus, Astronomical Algorithms, examples 25.b, 47.a and 33.a.
        (Body.SUN, "1992-10-13", 199.906, 0.01),
        (Body.MOON, "1992-04-12", 133.167, 0.05),
        (Body.VENUS, "1992-12-20", 313.081, 0.02),
    ],
)
def test_the_main_terms_meet_published_examples(body, day, longitude, within):
    assert MainTerms().longitude(body, utc(day)) == pytest.approx(longitude, abs=within)


def test_the_formulas_still_give_the_recorded_answers(v2):
    some, record = v2.stored.only(list(v2.by_id)[::10]), contestants.recorded(v2.stored)
    formulas = record.model_copy(update={"contestants": record.contestants[: len(FORMULAS)]})
    fresh = formulas.model_copy(deep=True)
    for each, engine in zip(fresh.contestants, FORMULAS, strict=True):
        each.answers = contestants.answers_of(Solver(engine), some)
    assert list(contestants.changes(some, formulas, fresh)) == []
    fresh.contestants[0].answers["lo-001"] = "0.0000000"
    assert [change[:20] for change in contestants.changes(some, formulas, fresh)] == ["lo-001: Mean motions"]


def test_the_ladder_spreads_the_contestants_out(v2):
    reports = {each.label: each.report for each in scored_methods(v2.stored)}
    names = ("Mean motions", "Kepler orbits", "Kepler with main terms", "Astronomy Engine", "Swiss Ephemeris")
    assert [reports[name].precision for name in names] == [10, None, 0.1, 0.001, 0.0001]
    assert reports["Kepler orbits"].precision_detail.weakest == ["ascendant"]
    assert reports["PyEphem"].precision_detail.left_out == ["ascendant"]
    assert reports["PyEphem"].statuses["missing"] == reports["PyEphem"].families["ascendant"].count == 150


def test_the_erratum_gives_the_precisions_that_scorer_3_gave(v2):
    methods = scored_methods(v2.stored)
    moved = {each.label: each.pooled for each in moved_precisions((m.label, m.report) for m in methods)}
    assert list(moved) == ["Kepler orbits", "Kepler with main terms", "Circular Natal Horoscope"]
    files = [read_json(v2.folder / name) for name in ("items.json", "key.json")]
    for each in contestants.recorded(v2.stored).contestants:
        if each.name in moved:
            assert released_scorer(3).score(*files, each.answers)["precision"] == moved[each.name]


def test_answers_to_other_questions_are_not_published(downloads):
    questions = published_set("v1")
    edit_json(contestants.record_path(questions), lambda record: record.update(itemsSha256="0" * 64))
    with pytest.raises(SkyfactsError, match="answers other questions"):
        scored_methods(questions)
