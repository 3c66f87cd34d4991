"""The screens that pages are tested on, and measuring what a visitor sees on them."""

PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1300, "height": 900}

# The headings of the columns that a visitor comes for. Wherever a table has one, a phone must show it unscrolled.
VERDICTS = {
    *("result", "passed", "fails", "named", "missed", "invented", "agrees on"),
    *("score", "precision", "bars held", "version 2", "version 3"),
    *("worst", "our worst", "worst longitude", "charts rows passed", "ratio of cpu time"),
}

MEASURE_TABLES = """() => {
    const tables = [...document.querySelectorAll("table")];
    const folded = tables.map((table) => table.closest("details:not([open])")).filter(Boolean);
    for (const each of folded) each.open = true;
    // The signs of more columns follow the layout by a frame.
    const nextFrame = () => new Promise(requestAnimationFrame);
    return nextFrame().then(nextFrame).then(() => {
        const measured = tables.map((table) => {
            const frame = table.closest(".table-frame");
            const headings = [...table.rows[0].cells];
            const isInView = (cell) => {
                const [box, edges] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
                return box.left >= edges.left - 1 && box.right <= Math.min(edges.right, screen.width) + 1;
            };
            const words = (cell) => cell.textContent.replace(/\\s/g, " ").toLowerCase();
            const outOfView = headings.filter((cell) => cell.offsetWidth && !isInView(cell)).map(words);
            const saysMore = getComputedStyle(frame, "::before").display !== "none";
            const isWide = frame.scrollWidth > frame.clientWidth;
            frame.scrollLeft = frame.scrollWidth;
            const name = table.rows[table.rows.length - 1].cells[0];
            const keepsName = isInView(name) && name.offsetWidth < 0.4 * frame.clientWidth;
            frame.scrollLeft = 0;
            return { headings: headings.map(words), outOfView, isWide, saysMore, keepsName };
        });
        for (const each of folded) each.open = false;
        return measured;
    });
}"""


def too_wide(page):
    """A phone widens its window to hold a page that overflows, so `innerWidth` would hide the fault."""
    overflow = page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
    return [f"{overflow}px too wide"] if overflow > 0 else []


def table_faults(page):
    """Name each table that hides its verdict, loses its names when scrolled, or misleads about having more."""
    faults = []
    for table in page.evaluate(MEASURE_TABLES):
        name = " | ".join(table["headings"])
        if table["saysMore"] != table["isWide"]:
            faults.append(f"{name}: wrong about having more columns")
        if table["isWide"] and not table["keepsName"]:
            faults.append(f"{name}: its first column scrolls away, or leaves no room")
        if hidden := ({*VERDICTS, *table["headings"][1:2]} & set(table["outOfView"])):
            faults.append(f"{name}: {sorted(hidden)} out of view")
    return faults


def cut_off_in_print(page):
    """Name each table that is wider than A4 paper within Chromium's margins. The page is left as for print."""
    page.set_viewport_size({"width": 718, "height": 1000})
    page.emulate_media(media="print")
    return page.evaluate("""() => [...document.querySelectorAll("table")]
        .filter((table) => table.getBoundingClientRect().right > 718)
        .map((table) => `${table.rows[0].textContent} is cut off in print`)""")
