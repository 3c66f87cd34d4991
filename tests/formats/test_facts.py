"""A report files a question by its facts, which need not name a body or a time."""

from datetime import date

from skyfacts.formats.facts import Facts


def test_facts_that_name_no_body_or_time_have_no_topic_or_day():
    class Obliquity(Facts):
        degrees: float

    for facts in (Facts(), Obliquity(degrees=23.4)):
        assert (facts.topic, facts.day, facts.named_period) == (None, None, None)


def test_each_published_question_has_the_topic_and_the_day_of_its_prompt(v0, v1, v2, v3):
    unnamed = {"Moon": ("moon", "quarter"), "Ascendant": ("rising", "ascendant")}
    for questions in (v0, v1, v2, v3):
        for item in questions.items:
            facts = questions.stored.key[item["id"]].facts
            words = unnamed.get(facts.topic, [facts.topic.lower()])
            assert any(word in item["prompt"].lower() for word in words), item
            assert type(facts.day) is date
            assert any(str(facts.day.year + step) in item["prompt"] for step in (-1, 0, 1)), item
