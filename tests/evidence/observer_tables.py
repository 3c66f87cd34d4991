"""Small tables in Horizons' layouts, with positions from plain Skyfield. None of them is from Horizons."""

from skyfield.api import load, wgs84

from skyfacts.sky.kernel import kernel

STARS = "*" * 79
# At the first the Moon is less than a degree south of the equator, where the sign is easily lost.
MOMENTS = [(2020, 1, 3, 4, 0, 0), (2020, 1, 9, 3, 30, 0), (2020, 1, 23, 12, 0, 0)]
SITE = (151.2, -33.9, 0.8)


def _sexagesimal(value, decimals, sign):
    minutes, seconds = divmod(round(abs(value) * 3600, decimals), 60)
    text = f"{minutes // 60:02.0f} {minutes % 60:02.0f} {seconds:0{decimals + 3}.{decimals}f}"
    return "+-"[int(value < 0)] + text if sign else text


def _site_lines(site):
    if site is None:
        return ["Center-site name: GEOCENTRIC"]
    east, north, height = site
    return [
        "Center-site name: (user defined site below)",
        f"Center geodetic : {east}, {north}, {height}   {{E-lon(deg),Lat(deg),Alt(km)}}",
    ]


def _cells(time, moment, code, site, scale, dates, degrees, shift):
    observer = kernel()[399] + wgs84.latlon(site[1], site[0], 1000 * site[2]) if site else kernel()[399]
    ra, dec, _ = observer.at(time).observe(kernel()[code]).radec()
    north, east = dec.degrees + shift / 3600, ra.hours
    year, month, day, hour, minute, second = moment
    written = f"{year}-{['Jan', 'Dec'][month > 1]}-{day:02} {hour:02}:{minute:02}:{second:02}.000"
    julian = load.timescale().tt(*moment).tt
    cells = {
        "calendar": [(f"Date__({scale})__HR:MN:SC.fff", written)],
        "minutes": [(f"Date__({scale})__HR:MN", written[:17])],
        "julian": [(f"Date_________JD{scale}", f"{julian:.9f}")],
    }
    angles = (f"{15 * east:9.5f}", f"{north:9.5f}")
    if not degrees:
        angles = (_sexagesimal(east, 2, False), _sexagesimal(north, 1, True))
    return [cell for kind in dates for cell in cells[kind]], angles


def _lines(dates, angles, csv):
    """The heading and a row, with another quantity on either side of the one that is wanted."""
    if csv:
        wanted = [("R.A._(ICRF)", angles[0]), ("DEC_(ICRF)", angles[1])]
    else:
        wanted = [("R.A._" + "(ICRF)".center(len(" ".join(angles)) - 9, "_") + "_DEC", " ".join(angles))]
    cells = [*dates, ("", "*"), ("", "m"), ("APmag", "-9.123"), *wanted, ("R.A._(ICRF-a-app)_DEC", "1.0 2.0")]
    widths = [max(map(len, cell)) for cell in cells]
    return [
        " " + (", " if csv else " ").join(map(str.rjust, side, widths)) for side in zip(*cells, strict=True)
    ]


def table(
    target="Moon (301)",
    code=301,
    site=None,
    scale="UT",
    dates=("calendar",),
    csv=False,
    degrees=True,
    moments=MOMENTS,
    shift=0.0,
):
    """`shift` moves every position north, in arcseconds."""
    clock = load.timescale().tt if scale == "TT" else load.timescale().utc
    lines = [
        _lines(*_cells(clock(*moment), moment, code, site, scale, dates, degrees, shift), csv)
        for moment in moments
    ]
    header = [
        f"Target body name: {target}      {{source: a test}}",
        "Center body name: Earth (399)      {source: a test}",
        *_site_lines(site),
        f"Start time      : A.D. 2020-Jan-03 04:00:00.0000 {scale}      ",
    ]
    rows = [row for _, row in lines]
    return "\n".join([STARS, *header, STARS, lines[0][0], STARS, "$$SOE", *rows, "$$EOE", STARS, ""])
