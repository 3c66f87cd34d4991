"""Reading and writing longitudes. A longitude's value is an amount of degrees."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from skyfacts.scorer.amounts import CIRCLE, ONE, amount_of, amount_text, rounded, step_of
from skyfacts.scorer.matching import rewrite
from skyfacts.scorer.mentions import MAX_MENTIONS, UNCLEAR, Mention, text_after, text_before
from skyfacts.scorer.patterns.angles import (
    ANGLE_IN_MARK,
    ANGLE_IN_PROSE,
    ANGLE_SPELLINGS,
    BARE_ANGLE,
    COUNTED_WORD_AFTER,
    DISTANT_SIGN_AFTER,
    FIELD_BEFORE,
    GIVEN_NUMBER,
    LINKED_AFTER,
    LINKED_BEFORE,
    MARGIN_AFTER,
    MINUS_BEFORE,
    NOTHING_MORE,
    ONLY_DIGITS,
    OTHER_ANGLE_AFTER,
    OTHER_ANGLE_BEFORE,
    OTHER_UNIT_AFTER,
    PART_AFTER,
    PART_BEFORE,
    PLUS_OR_MINUS_TERMS,
    RAISED_POWER,
    RANGE_AFTER,
    RANGE_BEFORE,
    ROUND_NUMBER,
    SCIENTIFIC,
    SHORT_SIGN,
    SIGN_BEFORE,
    UNKNOWN_UNIT_AFTER,
    VALUE_BEFORE,
)
from skyfacts.scorer.patterns.measures import MARGIN_BEFORE
from skyfacts.scorer.patterns.signs import ANY_SIGN
from skyfacts.scorer.signs import SIGN_BY_NAME, SIGN_BY_SPELLING, SIGNS

SIGN_WIDTH = 30 * ONE
# A number this large is a year or a count of days, unless it has a degree mark.
TOO_MANY_DEGREES = 1000 * ONE
NAME_BY_SHORT_SIGN = {name[:3]: name for name in SIGN_BY_NAME}
RAISED_FIGURES = "⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
PLAIN_FIGURES = "+-0123456789"


def longitude_text(longitude: int) -> str:
    """Write a longitude as a decimal from 0 up to but not including 360."""
    return amount_text(longitude % CIRCLE)


def angle_between(longitude: int, other: int) -> int:
    """Return one longitude minus another, the shortest way round: from -180° up to but not including 180°."""
    return (longitude - other + CIRCLE // 2) % CIRCLE - CIRCLE // 2


def signed_degrees(bare: re.Match[str]) -> int:
    """Return the longitude in a match of a bare form."""
    size = amount_of(bare["degrees"])
    return -size if bare["minus"] else size


def bare_longitude(line: str) -> int | None:
    """Return the longitude, if the line is only that."""
    bare = BARE_ANGLE.find(line)
    return signed_degrees(bare) if bare else None


def _with_caret(power: re.Match[str]) -> str:
    return "^" + "".join(PLAIN_FIGURES[RAISED_FIGURES.index(each)] for each in power[0])


def _written_out(scientific: re.Match[str]) -> str:
    amount = amount_of(scientific["digits"])
    power = int(scientific["power"] or scientific["bracketed_power"])
    return amount_text(amount * 10**power if power >= 0 else amount // 10**-power)


def with_plain_angles(text: str) -> str:
    """Respell fractions, scientific notation, small units and the short names of signs."""
    text = RAISED_POWER.replace(text, _with_caret)
    text = rewrite(ANGLE_SPELLINGS, text)
    text = SCIENTIFIC.replace(text, _written_out)
    return SHORT_SIGN.replace(text, lambda short: NAME_BY_SHORT_SIGN[short[0]])


def _size_and_step(angle: re.Match[str]) -> tuple[int, int] | None:
    """Add up an angle's degrees, minutes and seconds. Sixty or more of either make it no angle."""
    degrees = amount_of(angle["degrees"])
    step = step_of(angle["degrees"])
    # Minutes mean nothing after degrees that have decimals.
    if not angle["minutes"] or step < ONE:
        return degrees, step
    minutes = amount_of(angle["minutes"])
    seconds = amount_of(angle["seconds"] or "0")
    if minutes >= 60 * ONE or seconds >= 60 * ONE:
        return None
    size = degrees + rounded((minutes * 60 + seconds) // 3600)
    if angle["seconds"]:
        return size, step_of(angle["seconds"]) // 3600
    return size, step_of(angle["minutes"]) // 60


def _start_of_sign(angle: re.Match[str], before: str) -> int | None:
    """Return the longitude at which the angle's sign starts, if it has a sign."""
    if own_sign := angle["sign_between"] or angle["sign_after"]:
        spelling = ANY_SIGN.first_text(own_sign)
    elif earlier_sign := SIGN_BEFORE.find(before):
        spelling = earlier_sign["sign"]
    else:
        return None
    return SIGNS.index(SIGN_BY_SPELLING[spelling]) * SIGN_WIDTH


def _mention_of_angle(angle: re.Match[str], before: str, after: str) -> Mention:
    """Read an angle whole, with its sixtieths, its sign of the zodiac and any minus sign."""
    measured = _size_and_step(angle)
    if measured is None or PART_BEFORE.find(before) or PART_AFTER.find(after):
        return UNCLEAR
    size, step = measured
    sign_start = _start_of_sign(angle, before)
    has_sign = sign_start is not None
    is_linked = bool(LINKED_AFTER.find(after) or LINKED_BEFORE.find(before))

    # Aries adds nothing. "123° in Leo" is a whole longitude already, and so is "30° Taurus".
    if sign_start and size <= SIGN_WIDTH and size != sign_start:
        return Mention(sign_start + size, step, is_decimal=False, is_linked=is_linked)

    may_lack_its_sign = not has_sign and size < SIGN_WIDTH and DISTANT_SIGN_AFTER.find(after)
    if may_lack_its_sign:
        return UNCLEAR
    longitude = -size if MINUS_BEFORE.find(before) else size
    # "3° Aries" names a degree of the sign, and so may be cut short rather than rounded.
    is_degree_of_sign = has_sign and step == ONE and longitude < SIGN_WIDTH
    is_decimal = not angle["minutes"] and not is_degree_of_sign
    return Mention(longitude, step, is_decimal, is_linked)


def _needs_no_unit(angle: re.Match[str], before: str, after: str, is_expected: bool) -> bool:
    """Say whether a number with no degree mark stands where only the answer would."""
    if amount_of(angle["degrees"]) >= TOO_MANY_DEGREES or OTHER_UNIT_AFTER.find(after):
        return False
    is_count = ONLY_DIGITS.find(angle[0]) and COUNTED_WORD_AFTER.find(after)
    if is_count and not LINKED_BEFORE.find(before):
        return False
    if UNKNOWN_UNIT_AFTER.find(after) and _start_of_sign(angle, before) is None:
        return False
    setting = VALUE_BEFORE if is_expected else FIELD_BEFORE
    return bool(setting.find(before))


def _is_longitude(angle: re.Match[str], before: str, after: str, is_expected: bool) -> bool:
    """Tell a longitude from a count, a margin, a coordinate, a speed or a distance."""
    if not angle["unit"] and not _needs_no_unit(angle, before, after, is_expected):
        return False
    if ROUND_NUMBER.find(angle["degrees"]) and (MARGIN_AFTER.find(after) or MARGIN_BEFORE.find(before)):
        return False
    return not OTHER_ANGLE_AFTER.find(after) and not OTHER_ANGLE_BEFORE.find(before)


def angle_that_ends(text: str) -> Mention | None:
    """Return the angle that a short plain text ends with, whatever it is a measure of. One aside may follow it."""
    for angle in ANGLE_IN_MARK.find_all(text):
        after = text_after(angle)
        if amount_of(angle["degrees"]) < TOO_MANY_DEGREES and NOTHING_MORE.find(after):
            return _mention_of_angle(angle, text_before(angle), after)
    return None


@lru_cache(maxsize=1)  # Each part of a reply is held against the same prompt.
def _numbers_given_in(prompt: str) -> frozenset[str]:
    return frozenset(GIVEN_NUMBER.all_texts(prompt))


def longitudes_in(text: str, prompt: str, is_expected: bool) -> Iterator[Mention]:
    """Give each longitude that a plain text names. Where the answer is expected, it needs no degree mark.

    A number that the prompt gave is an echo. It counts only if it is put as a value, and the text has no other.
    """
    # The patterns know the start of a line by the line end before it.
    text = f"\n{text}"
    if "±" in text:
        text = rewrite(PLUS_OR_MINUS_TERMS, text)
    given = _numbers_given_in(prompt)
    echoes = []
    has_other = False
    pattern = ANGLE_IN_MARK if is_expected else ANGLE_IN_PROSE
    for count, angle in enumerate(pattern.find_all(text)):
        if count == MAX_MENTIONS:
            yield UNCLEAR
            return
        before = text_before(angle)
        after = text_after(angle)
        if not _is_longitude(angle, before, after, is_expected):
            continue
        # Where the answer is expected, the other end of "123 to 125°" is a mention itself.
        is_range = not is_expected and (RANGE_AFTER.find(after) or RANGE_BEFORE.find(before))
        mention = UNCLEAR if is_range else _mention_of_angle(angle, before, after)
        is_echo = mention.is_decimal and not mention.is_linked and angle["degrees"] in given
        if not is_echo:
            has_other = True
            yield mention
        elif VALUE_BEFORE.find(before):
            echoes.append(mention)
    if not has_other:
        yield from echoes
