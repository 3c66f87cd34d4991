"""Samples, tokens, time and cost, for a person at a terminal."""

from collections.abc import Iterator

from skyfacts.formats.reports import Sampling, Spending, Tokens
from skyfacts.reports.costs import money


def samples_a_question(samples: Sampling) -> str:
    if samples.fewest == samples.most:
        return f"{samples.most} samples"
    return f"{samples.fewest} to {samples.most} samples"


def _tokens_line(tokens: Tokens, replies: int, each: str) -> str:
    line = (
        f"Tokens: {tokens.prompt_per_question:,.1f} in and {tokens.completion_per_question:,.1f} out {each}; "
        f"{tokens.prompt:,} and {tokens.completion:,} in all"
    )
    if tokens.counted < replies:
        line += f", in the {tokens.counted} of {replies} replies that have counts"
    if tokens.reasoning:
        line += f"; {tokens.reasoning:,} of those out were reasoning"
    return line


def spending_lines(usage: Spending, samples: Sampling | None) -> Iterator[str]:
    each = "a sample" if samples else "a question"
    if usage.tokens:
        yield _tokens_line(usage.tokens, usage.replies, each)
    if usage.seconds_per_question is not None:
        yield f"Time: {usage.seconds_per_question:,.2f} s {each}"
    if cost := usage.cost:
        yield (
            f"Cost of those tokens: {money(cost.per_question)} {each}; {money(cost.total)} in all, "
            f"at {cost.price_in:g} in and {cost.price_out:g} out a million"
        )
