"""Write the draw on which formulas and engines measure their own error bars for version 3."""

from skyfacts import draw_set
from skyfacts.questions.families.estimate import PRACTICE


def practice_table() -> str:
    questions = draw_set("v3", count=500, seed="practice for error bars")
    every_facts = (entry["facts"] for entry in questions.key.values())
    lines = sorted(f"{facts['body']},{facts['instant']},{facts['lon']}\n" for facts in every_facts)
    return "body,instant,lon\n" + "".join(lines)


if __name__ == "__main__":
    PRACTICE.write_text(practice_table())
