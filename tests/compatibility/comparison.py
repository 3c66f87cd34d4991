"""Whether what a release gave is still given: fields may be added, and nothing else may change."""

from datetime import datetime

# Stands in a baseline for prose, a clock reading or a package's version. The field must still be there.
ANY = "<any>"
# The default is 0.001″ in degrees, which also covers the last digit of a score's interval.
NOISE = 3e-7
NOISE_BY_FIELD = {"boundaryMarginArcsec": 0.0015}
EVENT_INSTANTS = {"at", "local", "value"}


def differences(released, now, noise=NOISE_BY_FIELD, path=()):
    if released == ANY:
        return
    if isinstance(released, dict) and isinstance(now, dict):
        for name, value in released.items():
            if name in now:
                yield from differences(value, now[name], noise, (*path, name))
            else:
                yield f"{_place((*path, name))} is gone"
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for index, pair in enumerate(zip(released, now, strict=True)):
            yield from differences(*pair, noise, (*path, index))
    elif not _same_value(released, now, path[-1] if path else None, noise):
        yield f"{_place(path)} was {released!r}, and is {now!r}"


def assert_kept(released, now, noise=NOISE_BY_FIELD):
    found = list(differences(released, now, noise))
    assert not found, "\n".join(found)


def masked(value, *fields):
    """`value` with only the names left of whatever the fields hold, at any depth."""
    if isinstance(value, list):
        return [masked(each, *fields) for each in value]
    if isinstance(value, dict):
        return {
            name: names_only(each) if name in fields else masked(each, *fields)
            for name, each in value.items()
        }
    return value


def names_only(value):
    return {name: names_only(each) for name, each in value.items()} if isinstance(value, dict) else ANY


def _place(path):
    return "/" + "/".join(map(str, path))


def _same_value(released, now, field, noise):
    if isinstance(released, float) and isinstance(now, float | int) and not isinstance(now, bool):
        return abs(released - now) <= noise.get(field, NOISE)
    if not isinstance(now, type(released)) or isinstance(now, bool) != isinstance(released, bool):
        return False
    return released == now or (field in EVENT_INSTANTS and _within_a_second(released, now))


def _within_a_second(released, now):
    try:
        then, today = datetime.fromisoformat(released), datetime.fromisoformat(now)
    except (TypeError, ValueError):
        return False
    same_form = then.utcoffset() == today.utcoffset() and released.endswith("Z") == now.endswith("Z")
    return same_form and then.tzinfo is not None and abs((then - today).total_seconds()) <= 1
