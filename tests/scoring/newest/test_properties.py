"""What holds of any reply: a remark changes no answer, and a number is read as its true size or not at all."""

import random
import re
from decimal import Decimal

import pytest

from skyfacts import scorer

INSTRUCTION = "End with the longitude and its error bar, written like this example: 123.4567 ± 0.002"
PROMPT = f"What was the longitude of Uranus at 15:35 UTC on 15 July 1989? {INSTRUCTION}"

# Ways to give an estimate, each of which is read when nothing is added to it.
ESTIMATES = [
    "{value} ± {bar}",
    "**{value}° ± {bar}°**",
    "The orbit is nearly round.\n\n{value} +/- {bar}",
    "Final answer: {value} ± {bar}",
    "$$\\boxed{{{value}^\\circ \\pm {bar}^\\circ}}$$",
    "\\boxed{{{value}}} \\pm \\boxed{{{bar}}}",
    "Longitude: \\boxed{{{value}}}\nError bar: \\boxed{{{bar}}}",
    "<answer>{value}</answer>\n<error_bar>{bar}</error_bar>",
    '{{"answer": {value}, "error_bar": {bar}}}',
    '{{"answer": "{value} \\u00b1 {bar}"}}',
    "Longitude: {value}°\nError bar: ±{bar}°",
    "Error bar: ±{bar}°\nLongitude: {value}°",
    "Longitude: {value}°\n80% error bar: ±{bar}°\n95% error bar: ±1.5°",
    "- **Estimate:** {value}°\n- **80% error bar:** {bar}°",
    "| Longitude | Error bar |\n|---|---|\n| {value} | {bar} |",
    "| Longitude | {value}° |\n| Error bar | {bar}° |",
    "The longitude was {value}° ± {bar}°.",
    "So the longitude is {value}°, give or take {bar}°.",
    "Uranus was at {value}° (±{bar}°).",
    "Uranus was at {value}°. My error bar is {bar}°.",
    "I get {value} ± {bar}.",
    'My answer is "{value} ± {bar}"',
    '"I worked it through.\n{value} ± {bar}"',
]
# None of these gives the longitude of Uranus at that time, or its error bar.
REMARKS = [
    "Hope this helps!",
    "Let me know if you would like 2 more decimals.",
    "(time known to ±1 s)",
    "The time is known to ±{small} s.",
    "ΔT was 56.6 ± {small} seconds.",
    "The obliquity was 23.44° ± {small}°.",
    "The ayanamsa was 23.71 ± {small}.",
    "Its latitude was -0.3° ± {small}°.",
    "Latitude: 0.3°\nError bar: {small}°",
    "The error bar on the latitude is ±{small}°.",
    "The error bar is ±{small}° for the latitude.",
    "The Sun's error bar is ±{small}°.",
    "The uncertainty in the daily motion is ±{small}°.",
    "Uncertainty from nutation: ±{small}°",
    "The uncertainty is mostly in the rate, about ±{small}°/day.",
    "Rounding contributes ±{small}°.",
    "For comparison, the Sun was at {other}° ± {small}°.",
    "Saturn: {other} ± {small}",
    "The heliocentric longitude was {other} ± {small}.",
    "A day later it was at {other}°.",
    "A month earlier it was {other} ± {small}.",
    "In 1990 the longitude was {other}° ± {small}°.",
    "It ranged from {other} to 359.5 over the years.",
    "That is 2.5 times what I expected.",
    "Longitudes are in [0, 360).",
    "With an ephemeris I could narrow the error bar to ±{small}°.",
    "If you need better, Horizons is accurate to {small}°.",
    "DE440 itself is good to ±{small}″.",
    "Precision of DE440: ±{small}°",
    "A 95% error bar would be ±{small}°.",
    "My first error bar, ±{small}°, was too tight.",
    "The example was 123.4567 ± 0.002.",
    "You asked for an answer like `123.4567 ± 0.002`, so that is the form above.",
    'As they say, "close enough".',
]

# Ways to write a number of degrees, from its true size. The scorer knows only some of them.
NOTATIONS = [
    lambda size: f"{size:f}",
    lambda size: f"{size:f}".removeprefix("0"),
    lambda size: f"{size:f}".replace(".", ","),
    lambda size: f"{size:f}".replace(".", "·"),
    lambda size: f"{size:f}".replace(".", "'"),
    lambda size: f"{size:f}".replace(".", " point "),
    lambda size: f"{size:f}".replace(".", "٫"),
    lambda size: f"{size:f}".replace(".", "．"),
    lambda size: f"{size:E}",
    lambda size: f"{size * 10**12:f}e-12",
    lambda size: f"{size * 10**40:f}e-40",
    lambda size: f"{size * 1000:,f}e-3",
    lambda size: f"{size * 1000:f}D-3",
    lambda size: f"{size * 1000:f}·10⁻³",
    lambda size: f"{size * 1000:f} × 10^(-3)",
    lambda size: f"{size * 1000:f}*10**-3",
    lambda size: f"{size * 1000:f}*10^-3",
    lambda size: f"{size * 1000:f} x 10-3",
    lambda size: f"{size * 1000:f} (×10⁻³)",
    lambda size: f"{size * 1000:f} times ten to the minus three",
    lambda size: f"{size / 100:f} \\cdot 10^{{2}}",
    lambda size: f"{size / 100:f}×10²",
    lambda size: f"{size / 100:f} hundred",
    lambda size: f"{size / 1000:f}k",
    lambda size: f"{size * 8:f}/8",
    lambda size: f"{size * 8:f} / 8",
    lambda size: f"{size * 8:f} ÷ 8",
    lambda size: f"{size * 8:f} over 8",
    lambda size: f"\\frac{{{size * 8:f}}}{{8}}",
    lambda size: f"2×{size / 2:f}",
    lambda size: f"2 * {size / 2:f}",
    lambda size: f"√{size * size:f}",
    lambda size: f"sqrt({size * size:f})",
    lambda size: f"{size * 1000:f} thousandths",
]
# The same, where the unit is not degrees or is a part of the notation.
NOTATIONS_WITH_UNITS = [
    lambda size: f"{size * 60:f}′",
    lambda size: f"{size * 60:f} arcmin",
    lambda size: f"{size * 3600:f}″",
    lambda size: f"{size * 3600:,f}″",
    lambda size: f"{size * 3600:,f}″".replace(",", " "),
    lambda size: f"{size * 3600:f} (arcsec)",
    lambda size: f"{size * 3600:f} [as]",
    lambda size: f"{size * 3600:f} as",
    lambda size: f"{size * 3600:f}, in arcseconds",
    lambda size: f"{size * 3600:f} (in seconds of arc)",
    lambda size: f"{size * 3600:f} Bogensekunden",
    lambda size: f"{size * 3600:f} 角秒",
    lambda size: f"{size * 3600_000:,f} mas",
    lambda size: f"{size * 1000:f} mdeg",
    lambda size: f"{size * 1000:f} m°",
    lambda size: f"{size * 10**6:f} µdeg",
    lambda size: f"{size * 100:f} hundredths of a degree",
    lambda size: f"{size / Decimal('57.29578'):.6f} rad",
    lambda size: f"{size / Decimal('57.29578'):.6f} (radians)",
    lambda size: f"{size / Decimal('0.9'):.4f} gon",
    lambda size: f"{size / 360:.7f} turns",
    lambda size: f"{size / Decimal('3.6'):.5f}%",
    lambda size: "{}°{:02}′{:02}″".format(*sixtieths(size)),
    lambda size: "{}°{:02}'{:02}″".format(*sixtieths(size)),
    lambda size: "{}° {}' {}\"".format(*sixtieths(size)),
    lambda size: "{}d {}m {}s".format(*sixtieths(size)),
    lambda size: "{}:{:02}:{:02}".format(*sixtieths(size)),
    lambda size: "{} {:02} {:02}".format(*sixtieths(size)),
    lambda size: "{}° {:02} {:02}".format(*sixtieths(size)),
    lambda size: "{} degrees, {} minutes and {} seconds".format(*sixtieths(size)),
]
BAR_SETTINGS = [
    "272.52 ± {}",
    "Answer: 272.52° ± {}.",
    "The longitude is 272.52°, give or take {}.",
    "Longitude: 272.52\nError bar: {}",
    "\\boxed{{272.52 \\pm {}}}",
]
LONGITUDE_SETTINGS = ["{}", "Answer: {}", "The longitude is {}.", "\\boxed{{{}}}"]


def sixtieths(size):
    minutes, seconds = divmod(int(size * 3600), 60)
    return *divmod(minutes, 60), seconds


def written_in_any_way(size, stream):
    if stream.random() < 0.5:
        written = stream.choice(NOTATIONS_WITH_UNITS)(size)
        return re.sub(r"\.0+(?![0-9])", "", written)
    return stream.choice(NOTATIONS)(size) + stream.choice(["", "°", " degrees"])


def estimate_in(reply):
    """The longitude and the bar that are read. A longitude with no bar earns nothing, so it is no answer."""
    value = scorer.read_final(reply, "estimate", PROMPT, INSTRUCTION) or ""
    longitude, _, bar = value.partition(" ± ")
    return (Decimal(longitude), Decimal(bar)) if bar else None


@pytest.mark.parametrize("form", ESTIMATES)
def test_a_remark_never_turns_an_estimate_into_another(form):
    stream = random.Random(form)
    value = Decimal(stream.randrange(3100, 17000)) / 100
    bar = Decimal(stream.randrange(11, 99)) / 100
    reply = form.format(value=value, bar=bar)
    assert estimate_in(reply) == (value, bar)

    changed = []
    kept = 0
    for _ in range(80):
        remarks = stream.choice([" ", "\n", "\n\n"]).join(stream.sample(REMARKS, stream.choice([1, 1, 2])))
        remarks = remarks.format(
            small=stream.choice(["0.001", "0.07", "2"]), other=stream.choice(["200.4", "283"])
        )
        longer = stream.choice(["{0}\n{1}", "{0}\n\n{1}", "{0}. {1}", "{1}\n\n{0}"]).format(reply, remarks)
        found = estimate_in(longer)
        kept += found == (value, bar)
        if found not in (None, (value, bar)):
            changed.append((longer, found))
    assert changed == []
    # A scorer that read nothing would have the property too.
    assert kept > 45


@pytest.mark.parametrize("remark", REMARKS)
def test_a_remark_gives_no_bar_to_a_longitude_that_has_none(remark):
    assert estimate_in("Answer: 272.52°\n" + remark.format(small="0.07", other="200.4")) is None


def misread(settings, sizes, read):
    """Write sizes in every way, and return those that are read as another size, and how many are read rightly."""
    stream = random.Random(len(settings))
    wrong = []
    right = 0
    for _ in range(2500):
        size = stream.choice(sizes)
        reply = stream.choice(settings).format(written_in_any_way(size, stream))
        found = read(reply)
        if found is not None and abs(found / size - 1) < Decimal("1e-6"):
            right += 1
        elif found is not None:
            wrong.append((reply, size, found))
    return wrong, right


def test_a_bar_is_read_as_its_true_size_or_not_at_all():
    def bar_in(reply):
        found = estimate_in(reply)
        assert found is None or found[0] == Decimal("272.52"), reply
        return found and found[1]

    wrong, right = misread(
        BAR_SETTINGS, [Decimal(each) for each in ("0.0025", "0.05", "0.5", "1.25")], bar_in
    )
    assert wrong == []
    assert right > 700


def test_a_longitude_is_read_as_its_true_size_or_not_at_all():
    def longitude_in(reply):
        found = scorer.read_final(reply, "degrees", PROMPT, INSTRUCTION)
        return found and Decimal(found)

    sizes = [Decimal(each) for each in ("0.25", "4.5125", "27.25", "272.52")]
    wrong, right = misread(LONGITUDE_SETTINGS, sizes, longitude_in)
    assert wrong == []
    assert right > 500
