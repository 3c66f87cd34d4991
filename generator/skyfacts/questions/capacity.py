"""How many questions the years of a plan can supply."""

from dataclasses import replace

from skyfacts.base.errors import SkyfactsError
from skyfacts.questions.family import AnyFamily, Question
from skyfacts.questions.plan import Plan

MOST_QUESTIONS = 50_000
# No family's margins drop anywhere near this many candidates for each that they keep, so a family
# with this many times the candidates that it needs is not counted one by one.
_AMPLE = 10


def usable_count(plan: Plan, family: AnyFamily) -> int:
    """The number of usable questions, counted no further than the family's share."""
    wanted = plan.share(family)
    groups = list(family.groups(plan.setting_for(family)))
    asked = plan.already_asked
    candidates = sum(len(group.candidates) for group in groups)
    ample = (_AMPLE * wanted + len(asked)) * family.candidates_per_subject
    if candidates >= ample:
        return wanted
    usable = 0
    for outcome in (group.ask(candidate) for group in groups for candidate in group.candidates):
        if usable == wanted:
            break
        if not isinstance(outcome, Question):
            continue
        subject = family.subject_of(outcome.facts)
        if subject not in asked:
            asked.add(subject)
            usable += 1
    return usable


def require_capacity(plan: Plan) -> None:
    possible = replace(plan, count=min(plan.count, MOST_QUESTIONS))
    limit = "that is the limit for one set"
    for place, family in reversed(list(enumerate(plan.families))):
        usable = usable_count(possible, family)
        if usable < possible.share(family):
            # The families before this one are those that get the questions left over.
            possible = replace(possible, count=usable * len(plan.families) + place if usable else 0)
            limit = f"{family.id} has {usable} usable questions in these years"
    if possible.count < plan.count:
        raise SkyfactsError(
            f"cannot draw {plan.count} questions. The largest possible count is {possible.count}: {limit}."
        )
