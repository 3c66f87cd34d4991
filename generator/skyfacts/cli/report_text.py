"""A report or a comparison, for a person at a terminal."""

from skyfacts.base.errors import printable
from skyfacts.cli.output import print_table
from skyfacts.formats.scores import Comparison, Report, ReportTally, ShownRow

_REPLY_TAIL = 300


def _score(tally: ReportTally, rule: str = "strict") -> str:
    low, high = tally.intervals[rule]
    return f"{getattr(tally, rule).correct / tally.count:.1%} ({100 * low:4.1f}-{100 * high:4.1f})"


def _outcomes(tally: ReportTally) -> str:
    return ", ".join(f"{count} {outcome.in_prose}" for outcome, count in tally.outcomes.items())


def _scores(name: str, tally: ReportTally) -> list[object]:
    return [name, tally.count, _score(tally), _score(tally, "lenient")]


def print_report(report: Report) -> None:
    benchmark, baselines = report.benchmark, report.baselines
    title = (
        benchmark.name
        if benchmark.name.endswith(benchmark.version)
        else f"{benchmark.name} {benchmark.version}"
    )
    print(f"{printable(title)}: {report.strict.correct / report.count:.1%} strict")
    print(f"{_outcomes(report)}, of {report.count}\n")
    columns = ["count", "strict (95% CI)", "lenient (95% CI)"]
    rows = [
        [*_scores(family, tally), *(f"{each.families[family]:.1%}" for each in baselines.values())]
        for family, tally in report.families.items()
    ]
    rows.append([*_scores("all", report), *(f"{each.score:.1%}" for each in baselines.values())])
    print_table(["family", *columns, *baselines], rows)
    print()
    print_table(
        ["body or time", *columns], [_scores(*pair) for pair in (report.bodies | report.tenses).items()]
    )
    if (depends := report.depends).in_key or depends.said:
        print(f"\nDEPENDS: said {depends.said}, right {depends.right}, in the key {depends.in_key}")
    if (run := report.run) and run.tools:
        print(
            f"Tools were offered, and really called on {run.questions_with_tool_calls} of {run.answered} questions"
        )


def print_misses(rows: list[ShownRow]) -> None:
    for row in rows:
        reply = row.reply
        shown = (
            "(none)" if reply is None else ("…" if len(reply) > _REPLY_TAIL else "") + reply[-_REPLY_TAIL:]
        )
        read = f", read as {row.value}" if row.value else ""
        lines = (
            f"{row.id} ({row.outcome.in_prose}{read}) {row.question}",
            f"  accepted: {', '.join(row.accepted)}",
            f"  reply: {shown}",
        )
        print("", *map(printable, lines), sep="\n")


def _verdict(result: Comparison) -> str:
    if result.only_a == result.only_b:
        return "The scores are equal, so any true gap is hidden by chance."
    better = "A" if result.difference > 0 else "B"
    if result.could_be_chance:
        return f"{better} is ahead, but the gap could be chance."
    return f"{better} is ahead, and the gap is unlikely to be chance."


def print_comparison(result: Comparison, names: tuple[str, str]) -> None:
    for letter, side, name in zip("AB", (result.a, result.b), names, strict=True):
        print(f"{letter}: {_score(side)}  {printable(name)}\n   {_outcomes(side)}")
    print("Baselines: " + ", ".join(f"{name} {each.score:.1%}" for name, each in result.baselines.items()))
    low, high = (100 * end for end in result.interval)
    print(f"\nA minus B: {100 * result.difference:+.1f} points (95% CI {low:+.1f} to {high:+.1f})")
    print(f"Only A is right on {result.only_a}, and only B on {result.only_b}")
    print(f"Exact McNemar test: p = {result.p_value:.3g}")
    print(_verdict(result))
