"""How much a phrase does to finish its sentence.

"The board has signalled a desire" is far from finished until "to sell the site" follows, so that
phrase is needed, although the tree calls it optional.
"""

from collections.abc import Sequence

from gst.sentence import ROOT

SURPRISE_UNIT = 3.0  # nats; the network predicts in these


def phrase_completions(
    surprises: Sequence[float], heads: Sequence[int], is_word: Sequence[bool]
) -> list[float]:
    """For each word after its head, how far its phrase lowers the surprise at a full stop."""
    size = len(heads)
    firsts, lasts = [size] * size, [-1] * size
    before, previous = [0.0] * size, 0.0
    for word in range(size):
        if not is_word[word]:
            continue
        before[word], previous = previous, surprises[word]
        phrase = word
        while phrase != ROOT:
            firsts[phrase], lasts[phrase] = min(firsts[phrase], word), word
            phrase = heads[phrase]
    return [
        round(max(before[firsts[word]] - surprises[lasts[word]], 0.0), 1)
        if is_word[word] and ROOT != head < word
        else 0.0
        for word, head in enumerate(heads)
    ]
