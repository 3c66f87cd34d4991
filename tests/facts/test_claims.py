from datetime import date

import pytest

from skyfacts import SkyfactsError, check_sky_fact, find_sky_events, get_sky_positions
from skyfacts.facts import replies
from skyfacts.facts.days import local_days
from skyfacts.formats.requests import Claim
from skyfacts.sky.civil import zone_named
from tests.helpers import utc


def result(kind, **arguments):
    return check_sky_fact(kind, **arguments)["result"]


# Almanac facts of 2024, in UTC: the Moon entered Scorpio on 5 January at 12:39, the new moon of the eclipse
# was on 8 April at 18:21, Mercury turned retrograde on 1 April at 22:14, and Pluto backed into Capricorn
# near the midnight that ended 1 September.
@pytest.mark.parametrize(
    ("kind", "arguments", "answer"),
    [
        ("sign", {"body": "SUN", "sign": "Aquarius", "instant": "1985-02-15T23:26Z"}, "true"),
        (
            "sign",
            {"body": "moon", "sign": "libra", "instant": "2024-01-05T13:30+01:00", "zone": "Asia/Tokyo"},
            "true",
        ),
        ("sign", {"body": "moon", "sign": "libra", "instant": utc("2024-01-05T13:30")}, "false"),
        ("sign", {"body": "moon", "sign": "libra", "date": "2024-01-06"}, "depends"),
        ("sign", {"body": "moon", "sign": "leo", "date": date(2024, 1, 6)}, "false"),
        ("sign", {"body": "moon", "sign": "scorpio", "date": "2024-01-06", "zone": "UTC"}, "true"),
        ("sign", {"body": "moon", "sign": "scorpio", "date": "2024-01-05", "zone": "UTC"}, "depends"),
        ("sign", {"body": "sun", "sign": "capricorn", "date": "1800-01-01"}, "true"),
        ("sign", {"body": "sun", "sign": "capricorn", "date": "2199-12-31"}, "true"),
        ("retrograde", {"body": "mercury", "date": "2024-04-02"}, "depends"),
        ("retrograde", {"body": "mercury", "date": "2024-04-02", "zone": "Europe/London"}, "true"),
        ("retrograde", {"body": "mercury", "instant": "2024-04-01T22:10Z"}, "false"),
        ("retrograde", {"body": "mercury", "instant": "2024-04-01T22:20Z"}, "true"),
        ("retrograde", {"body": "mars", "date": "2024-04-02", "zodiac": "sidereal"}, "false"),
        ("phase", {"phase": "new", "body": "moon", "date": "2024-04-08", "zodiac": "tropical"}, "depends"),
        ("retrograde", {"body": "sun", "date": "2024-04-02"}, "false"),
        ("retrograde", {"body": "moon", "instant": "2024-04-02T00:00Z"}, "false"),
        ("retrograde", {"body": "uranus", "date": "2029-06-04"}, "false"),
        (
            "ingress",
            {"body": "pluto", "sign": "capricorn", "date": "2024-09-01", "zone": "America/New_York"},
            "true",
        ),
        (
            "ingress",
            {"body": "pluto", "sign": "aquarius", "date": "2024-09-01", "zone": "America/New_York"},
            "false",
        ),
        ("ingress", {"body": "sun", "sign": "aries", "date": "2041-03-19"}, "depends"),
        ("ingress", {"body": "sun", "sign": "aries", "date": "2041-03-21"}, "false"),
        ("phase", {"phase": "new", "date": "2024-04-09", "zone": "Asia/Tokyo"}, "true"),
        ("phase", {"phase": "new", "date": "2024-04-08", "zone": "Asia/Tokyo"}, "false"),
        (
            "sign",
            {"body": "moon", "sign": "libra", "local": "2024-01-05T18:00", "zone": "Asia/Kolkata"},
            "true",
        ),
        (
            "sign",
            {"body": "moon", "sign": "libra", "local": "2024-01-05 18:20", "zone": "Asia/Kolkata"},
            "false",
        ),
        # Makar Sankranti, the Sun's entry into sidereal Capricorn, fell on 15 January 2024 in India.
        (
            "ingress",
            {
                "body": "sun",
                "sign": "capricorn",
                "date": "2024-01-15",
                "zone": "Asia/Kolkata",
                "zodiac": "Lahiri",
            },
            "true",
        ),
        ("sign", {"body": "sun", "sign": "sagittarius", "date": "2024-01-10", "zodiac": "sidereal"}, "true"),
        # Swiss Ephemeris puts this ascendant at 186.94°.
        (
            "rising",
            {"sign": "libra", "instant": "2000-01-01T00:00Z", "latitude": 51.5074, "longitude": -0.1278},
            "true",
        ),
        (
            "rising",
            {
                "sign": "virgo",
                "instant": "2000-01-01T00:00Z",
                "latitude": 51.5,
                "longitude": 0,
                "zodiac": "sidereal",
            },
            "true",
        ),
        ("phase", {"phase": "First Quarter", "date": "2024-04-08"}, "false"),
    ],
)
def test_known_facts(kind, arguments, answer):
    assert result(kind, **arguments)["answer"] == answer


def test_a_planet_behind_the_sun_is_never_retrograde():
    for minute in range(0, 1440, 10):
        instant = f"2029-06-04T{minute // 60:02}:{minute % 60:02}Z"
        assert not get_sky_positions(instant, body="uranus")["positions"][0]["retrograde"]


def test_a_reply_says_what_was_asked_and_how_it_was_read():
    reply = check_sky_fact("SIGN", body="moon", sign="Libra", date="2024-01-05", zone="europe/paris")
    found = reply["result"]
    assert found["fact"] == {
        "kind": "sign",
        "body": "Moon",
        "sign": "libra",
        "date": "2024-01-05",
        "zone": "Europe/Paris",
    }
    assert (found["basis"], found["zone"]) == ("local-day", "Europe/Paris")
    assert found["window"] == {"from": "2024-01-04T23:00:00Z", "to": "2024-01-05T23:00:00Z"}
    assert found["facts"]["changes"][0]["at"].startswith("2024-01-05T12:39")
    assert set(reply["receipt"]) == {"engine", "ephemeris", "timeData", "search"}


@pytest.mark.parametrize(
    ("zone", "day", "start", "hours"),
    [
        ("Europe/London", "2024-03-31", "2024-03-31T00:00", 23),
        ("Europe/London", "2024-10-27", "2024-10-26T23:00", 25),
        ("America/Sao_Paulo", "2018-11-04", "2018-11-04T03:00", 23),  # began at 01:00
        ("America/Sao_Paulo", "2018-02-17", "2018-02-17T02:00", 25),  # 23:00 came twice
        ("America/Havana", "2023-11-04", "2023-11-04T04:00", 24),
        ("America/Havana", "2023-11-05", "2023-11-05T04:00", 25),  # midnight came twice
        ("America/Toronto", "1919-03-31", "1919-03-31T04:30", 23.5),  # 23:30 became 00:30
        ("America/St_Johns", "2006-10-28", "2006-10-28T02:30", 25),  # 00:01 became 23:01
        ("Pacific/Apia", "2011-12-29", "2011-12-29T10:00", 24),
        ("Pacific/Apia", "2011-12-31", "2011-12-30T10:00", 24),
    ],
)
def test_local_days_of_odd_lengths(zone, day, start, hours):
    span = local_days(date.fromisoformat(day), date.fromisoformat(day), zone_named(zone))
    assert (span.start, (span.end - span.start).total_seconds() / 3600) == (utc(start), hours)


GOOD = {"kind": "sign", "body": "Mars", "sign": "Leo", "date": "2024-01-01"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"body": "Marz"}, "body must be one of Sun, .* Did you mean Mars"),
        ({"body": 4}, "body must be one of"),
        ({"sign": None}, "sign is missing: give one of aries"),
        ({"kind": "omen"}, "kind must be one of sign"),
        ({"zone": "Europe/Pariss"}, "zone must be .* Did you mean Europe/Paris"),
        ({"zone": "../../etc/passwd"}, "zone must be an IANA name"),
        ({"date": "2023-02-29"}, "date must be a real date"),
        ({"date": "20240101"}, "date must be a real date"),
        ({"date": "1799-12-31"}, "date must be in the years 1800 to 2199"),
        ({"date": None, "instant": "2024-01-01T12:00"}, "instant has no offset"),
        ({"date": None, "instant": "9999-12-31T23:00-05:00"}, "instant must be in the years"),
        ({"date": None}, "give instant or "),
        ({"instant": "2024-01-01T12:00Z"}, "not both instant and date"),
        ({"date": None, "local": "2024-01-01T12:00"}, "local needs a zone"),
        ({"date": None, "local": "2024-01-01T12:00Z", "zone": "UTC"}, "local must have no offset"),
        ({"zodiac": "chinese"}, "zodiac must be one of tropical, sidereal"),
        ({"kind": "rising", "body": None, "date": None, "latitude": "nan"}, "latitude must be degrees"),
        ({"zones": "UTC"}, "unknown argument 'zones'.* Did you mean zone"),
        ({"phase": "new"}, "unknown argument 'phase': the kind sign takes"),
        ({"date": "2011-12-30", "zone": "Pacific/Apia"}, "2011-12-30 never happened in Pacific/Apia"),
    ],
)
def test_bad_input_names_the_argument(change, message):
    with pytest.raises(SkyfactsError, match=message):
        replies.check(Claim.of(GOOD | change))


def test_events_are_in_order_with_both_dates_inclusive():
    assert [e["phase"] for e in find_sky_events("2024-04-02", "2024-04-08", kind="lunation")] == [
        "last-quarter",
        "new",
    ]
    (tokyo,) = find_sky_events("2024-04-09", "2024-04-09", kind="lunation", zone="Asia/Tokyo")
    assert (tokyo["at"][:16], tokyo["local"][:16]) == ("2024-04-08T18:20", "2024-04-09T03:20")
    times = [event["at"] for event in find_sky_events("2023-06-01", "2024-06-01")]
    assert times == sorted(times)
    assert len(find_sky_events("2016-01-01", "2025-12-31", body="sun")) == 120
    with pytest.raises(SkyfactsError, match="must not be before"):
        find_sky_events("2024-04-02", "2024-04-01")


def test_a_skipped_clock_time_is_moved_forward_with_a_warning():
    found = result("sign", body="sun", sign="pisces", local="2024-03-10T02:30", zone="America/New_York")
    assert (found["instant"], found["offset"], found["warning"]) == (
        "2024-03-10T07:30:00Z",
        "-04:00",
        "dst_gap_adjusted",
    )
