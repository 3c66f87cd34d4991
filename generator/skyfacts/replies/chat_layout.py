"""What a chat puts around its answers: code fences and Markdown tables."""

import re
from collections.abc import Iterator
from itertools import groupby

from skyfacts.base.user_files import LINE_END
from skyfacts.replies.found import ReadOptions, ids_like_ours, tagged_id
from skyfacts.replies.tables import TableRow

FENCE = re.compile(r"\s*(```|~~~)[\w+-]*\s*")
_HEADING_RULE = re.compile(r"(?=.*\|)(?=.*-)[ \t|:-]+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_QUOTED_ID = re.compile(r'"[^"]+"')


def ids_named(text: str, options: ReadOptions) -> list[str]:
    named = (options.item_named(tagged_id(options.questions, name)) for name in ids_like_ours(text))
    return [item.id for item in named if item]


def _only(lines: list[str], kept: set[int]) -> str:
    """Join the lines whose numbers are `kept`. The others stay as blanks, so that messages name the right line."""
    return "\n".join(line if number in kept else "" for number, line in enumerate(lines))


def _fenced_blocks(lines: list[str]) -> list[range]:
    fences = [number for number, line in enumerate(lines) if FENCE.fullmatch(line)]
    openings = fences[::2]
    closings = [*fences[1::2], len(lines)]  # a block that is never closed runs to the end
    return [range(start + 1, end) for start, end in zip(openings, closings, strict=False)]


def quoted_file(text: str, options: ReadOptions) -> str:
    """Return a file that a chat printed, in code fences or as bare JSON, without the sentences around it."""
    if not ("```" in text or "~~~" in text or "{" in text):
        return text
    lines = LINE_END.split(text)
    with_ids = {number for number, line in enumerate(lines) if any(ids_named(line, options))}
    first = min(with_ids, default=-1)
    blocks = [block for block in _fenced_blocks(lines) if with_ids.intersection(block)]
    if blocks and first in blocks[0]:
        return _only(lines, {number for block in blocks for number in block})
    opening = [n for n, line in enumerate(lines[: first + 1]) if line.lstrip().startswith(("[", "{"))]
    closing = [n for n, line in enumerate(lines) if line.rstrip().endswith(("]", "}"))]
    if opening and closing and any(options.knows(each[1:-1]) for each in _QUOTED_ID.findall(lines[first])):
        return _only(lines, set(range(opening[0], max(closing[-1], *with_ids) + 1)))
    return text


def _cells(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [re.sub(r"<br ?/?>", "\n", cell.strip().replace(r"\|", "|")) for cell in _CELL_BORDER.split(inner)]


def markdown_tables(text: str, name: str) -> Iterator[list[TableRow]]:
    """Give each run of lines with a `|`, from the heading above its rule."""
    for _, run in groupby(enumerate(LINE_END.split(text), start=1), key=lambda pair: "|" in pair[1]):
        lines = list(run)
        rules = [place for place, (_, line) in enumerate(lines) if _HEADING_RULE.fullmatch(line)]
        if not rules or rules[0] == 0:
            continue
        from_heading = lines[rules[0] - 1 :]
        rows = (
            TableRow(f"{name}:{number}", _cells(line))
            for number, line in from_heading
            if not _HEADING_RULE.fullmatch(line)
        )
        yield [row for row in rows if row.width]
