"""Signs that a token limit cut lm-eval's samples short, which its log does not record."""

from collections.abc import Iterator

from skyfacts import scoring
from skyfacts.replies.found import ReadOptions, Reply
from skyfacts.replies.matching import is_too_long

# A server may stop sooner than the task asks, so a reply of this many characters is always long enough.
_LONG_REPLY = 1024
_SENTENCE_ENDS = (".", "!", "?", "。")


def _looks_cut(item_id: str, text: str, long_enough: int, options: ReadOptions) -> bool:
    if scoring.is_empty(text):
        return True
    if len(text) < long_enough or text.rstrip().rstrip("*_`\"')").endswith(_SENTENCE_ENDS):
        return False
    last_line = text.rstrip().rpartition("\n")[2]
    return scoring.mark(options.questions, item_id, last_line).final_value is None


def cut_sample_warnings(replies: list[Reply], token_limit: object, options: ReadOptions) -> Iterator[str]:
    """Warn of replies that look cut off. They are not marked so, and the score stays the one that lm-eval gave."""
    limit = token_limit if isinstance(token_limit, int) else None
    # A token is at least a character.
    long_enough = min(limit or _LONG_REPLY, _LONG_REPLY)
    suspects = [
        reply
        for reply in replies
        if reply.text is not None
        and not is_too_long(reply)
        and reply.id in options.questions.by_id
        and _looks_cut(reply.id, reply.text, long_enough, options)
    ]
    if suspects:
        of_limit = f" of {limit:,} tokens" if limit else ""
        yield (
            f"{suspects[0].where}: {len(suspects)} of {len(replies)} replies look cut off, which lm-eval does "
            "not log: they are empty, still reasoning, or long and stop in mid-sentence. Raise the limit"
            f"{of_limit} with --gen_kwargs max_gen_toks=N."
        )
