"""A text that a stream sends in pieces, and whether joining them can be trusted."""

from io import StringIO


def without_spaces(text: str) -> str:
    """Return the text in the form in which two tellings of it are compared, since servers trim as they please."""
    return "".join(text.split())


class Pieces:
    """Joins every piece as it came. Nothing is dropped for looking repeated, since a model may repeat itself."""

    def __init__(self) -> None:
        self._text = StringIO()
        # The rest describes the pieces without their white space.
        self._count = 0
        self._length = 0
        self._last = ""
        # How many pieces were the one before with more added, and how many did not begin with the one before.
        self._grown = 0
        self._fresh = 0
        self._was_retold = False

    def add(self, piece: str) -> None:
        if compared := without_spaces(piece):
            self._compare(compared)
        self._text.write(piece)

    def _compare(self, piece: str) -> None:
        if not piece.startswith(self._last):
            self._fresh += 1
        elif self._count and piece != self._last:
            self._grown += 1
        # The length is checked first, so that the text is seldom copied.
        if self._count > 1 and len(piece) >= self._length and piece.startswith(without_spaces(self.text())):
            self._was_retold = True
        self._count += 1
        self._length += len(piece)
        self._last = piece

    def text(self) -> str:
        return self._text.getvalue()

    @property
    def looks_cumulative(self) -> bool:
        """Say whether pieces seem to repeat what came before them. A model's own `ha`, `haha` does too."""
        # As in `Cap`, `ric`, `orn`, `Capricorn`.
        if self._was_retold:
            return True
        # As in `Leo`, `Leo`.
        if self._count > 1 and not self._fresh:
            return True
        # As in `Cap`, `Capric`, `Capricorn`. Not all need grow: a server may mend half a character that it sent.
        return self._grown > self._fresh
