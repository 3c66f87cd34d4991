"""Write the draw on which formulas and engines measure their own error bars for version 3."""

from skyfacts import draw_set
from skyfacts.questions.families.estimate import PRACTICE


def practice_table() -> str:
    facts = (
        entry["facts"] for entry in draw_set("v3", count=500, seed="practice for error bars").key.values()
    )
    return "body,instant,lon\n" + "".join(sorted(f"{f['body']},{f['instant']},{f['lon']}\n" for f in facts))


if __name__ == "__main__":
    PRACTICE.write_text(practice_table())
