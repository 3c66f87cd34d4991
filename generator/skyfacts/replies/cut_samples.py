"""Signs that a token limit cut lm-eval's samples short, which its log does not record."""

from skyfacts import scoring
from skyfacts.formats.scores import Reading
from skyfacts.replies.columns import Wishes
from skyfacts.replies.matching import MOST_REPLY_CHARACTERS, Reply

# A server may stop sooner than the task asks, so a reply of this many characters is always long enough.
_LONG_REPLY = 1024
_SENTENCE_ENDS = (".", "!", "?", "。")


def _looks_cut(item_id: str, text: str, long_enough: int, wishes: Wishes) -> bool:
    if scoring.is_empty(text):
        return True
    if len(text) < long_enough or text.rstrip().rstrip("*_`\"')").endswith(_SENTENCE_ENDS):
        return False
    last_line = text.rstrip().rpartition("\n")[2]
    return scoring.mark(wishes.questions, item_id, last_line).answer_by(Reading.FINAL) is None


def warn_of_cut_samples(replies: list[Reply], token_limit: object, wishes: Wishes) -> None:
    """They are only warned about, so that the score stays the one that lm-eval gave."""
    limit = token_limit if isinstance(token_limit, int) else None
    # A token is at least a character.
    long_enough = min(limit or _LONG_REPLY, _LONG_REPLY)
    suspects = [
        reply
        for reply in replies
        if reply.text is not None
        and len(reply.text) <= MOST_REPLY_CHARACTERS
        and reply.id in wishes.questions.by_id
        and _looks_cut(reply.id, reply.text, long_enough, wishes)
    ]
    if suspects:
        wishes.warnings.append(
            f"{suspects[0].where}: {len(suspects)} of {len(replies)} replies look cut off, which lm-eval does "
            "not log: they are empty, still reasoning, or long and stop in mid-sentence. Raise the limit"
            f"{f' of {limit:,} tokens' if limit else ''} with --gen_kwargs max_gen_toks=N."
        )
