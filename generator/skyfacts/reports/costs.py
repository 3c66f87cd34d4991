"""The tokens, time and money that replies took."""

from collections.abc import Sequence

from skyfacts.formats.reports import Cost, Report, Spending, Tokens
from skyfacts.formats.runs import Ending, Prices
from skyfacts.replies.found import Reply

_MILLION = 10**6


def _tokens(replies: Sequence[Reply]) -> Tokens | None:
    if not (counts := [reply.usage for reply in replies if reply.usage]):
        return None
    prompt = sum(each.prompt_tokens for each in counts)
    completion = sum(each.completion_tokens for each in counts)
    return Tokens(
        counted=len(counts),
        prompt=prompt,
        completion=completion,
        reasoning=sum(each.reasoning_tokens for each in counts),
        prompt_per_question=prompt / len(counts),
        completion_per_question=completion / len(counts),
    )


def spending_of(replies: Sequence[Reply]) -> Spending | None:
    """Sum up tokens and time. Means are over the replies that say, so one that does not is never taken to be free."""
    tokens = _tokens(replies)
    times = [reply.seconds for reply in replies if reply.seconds is not None]
    if not (tokens or times):
        return None
    return Spending(
        replies=sum(bool(reply.usage) or reply.ending is not Ending.ERRORED for reply in replies),
        tokens=tokens,
        seconds_per_question=round(sum(times) / len(times), 3) if times else None,
    )


def cost_of(tokens: Tokens, prices: Prices) -> Cost:
    total = (tokens.prompt * prices.price_in + tokens.completion * prices.price_out) / _MILLION
    return Cost(
        price_in=prices.price_in, price_out=prices.price_out, total=total, per_question=total / tokens.counted
    )


def money(amount: float) -> str:
    """Spell an amount with at least three figures, however small it is."""
    _, _, exponent = f"{amount:e}".partition("e")
    places = max(2, 2 - int(exponent))
    return f"{amount:,.{places}f}"


def priced(report: Report, prices: Prices | None) -> Report:
    """Add to a report its cost, at the prices given or else those of its run, or a note on why it has none."""
    prices = prices or (report.run.prices if report.run else None)
    if prices is None:
        return report
    for each in filter(None, (report, report.trial, report.planned)):
        if each.usage and each.usage.tokens:
            each.usage.cost = cost_of(each.usage.tokens, prices)
        else:
            each.notes.append("These replies have no token counts, so the prices give no cost.")
    return report
