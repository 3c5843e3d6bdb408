"""A dependency tree as SVG: the words in a row, and a labelled arc from each head to its child."""

import unicodedata
from collections.abc import Sequence
from html import escape
from itertools import accumulate, count

from gst.explain.account import Word
from gst.sentence import ROOT

_LETTER, _SMALL_LETTER = 8.6, 6.2  # widths in pixels, a little generous for any sans-serif font
_STEP = 25  # between one level of arcs and the next
_LANE = 15  # between the rows of rules' names
_MARGIN = 24.0
_CORNER = 9
_LONGEST_FORM = 28


def draw_tree(words: Sequence[Word]) -> str:
    widths = [_width(word) for word in words]
    edges = list(accumulate(widths, initial=_MARGIN))
    centres = [edge + width / 2 for edge, width in zip(edges, widths, strict=False)]
    levels = _levels(words)
    base = _STEP * (max(levels.values(), default=0) + 1) + 12
    lanes = _lanes(words, centres)
    parts = []
    for index, word in enumerate(words):
        x, head = centres[index], word.token.head
        parts.append(f'<g class="{word.reason.fate}"><title>{escape(_tooltip(word))}</title>')
        if head == ROOT:
            parts += [f'<path d="M{x:.0f} 16V{base - 5}"/>', _text(x, 10, "relation", "root")]
        elif index in levels:
            # Higher arcs leave nearer to the head's middle, so that none cross.
            side = 1 if index > head else -1
            outer = sum(
                words[other].token.head == head and (other - index) * side > 0 for other in levels
            )
            start = centres[head] + side * min(7 + 4 * outer, widths[head] / 2 - 6)
            top, turn = base - _STEP * levels[index], side * _CORNER
            parts.append(
                f'<path d="M{start:.0f} {base}V{top + _CORNER}q0 -{_CORNER} {turn} -{_CORNER}'
                f'H{x - turn:.0f}q{turn} 0 {turn} {_CORNER}V{base - 5}"/>'
            )
            parts.append(_text((start + x) / 2, top - 5, "relation", word.token.deprel))
        if head == ROOT or index in levels:
            parts.append(f'<polygon points="{x - 3.5:.1f},{base - 7} {x + 3.5:.1f},{base - 7} ')
            parts.append(f'{x:.1f},{base}"/>')
        parts.append(_text(x, base + 20, "form", _shortened(word.token.form)))
        if word.figures:
            parts.append(_text(x, base + 37, "tag", word.token.xpos or word.token.upos))
        if index in lanes:
            parts.append(_text(x, base + 55 + _LANE * lanes[index], "rule", _holder(word)))
        parts.append("</g>")
    width = round(edges[-1] + _MARGIN)
    height = base + 60 + _LANE * max(lanes.values(), default=-1)
    return (
        f'<svg role="img" aria-label="The dependency tree" viewBox="0 0 {width} {height}" '
        f'style="max-width:{width}px;min-width:{width * 0.72:.0f}px">{"".join(parts)}</svg>'
    )


def _levels(words: Sequence[Word]) -> dict[int, int]:
    """The height of the arc to each word: one above the shorter arcs that it overlaps."""
    spans = {
        index: sorted((index, word.token.head))
        for index, word in enumerate(words)
        if word.figures and word.token.head != ROOT
    }
    highest, levels = [0] * len(words), {}  # over the gap after each word
    for index, (start, end) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        levels[index] = max(highest[start:end]) + 1
        highest[start:end] = [levels[index]] * (end - start)
    return levels


def _lanes(words: Sequence[Word], centres: Sequence[float]) -> dict[int, int]:
    """The first row under each held word in which its rule's name has room."""
    ends: dict[int, float] = {}
    lanes = {}
    for index, word in enumerate(words):
        if half := len(_holder(word)) * _SMALL_LETTER / 2:
            lane = next(n for n in count() if n not in ends or ends[n] <= centres[index] - half)
            lanes[index], ends[lane] = lane, centres[index] + half + 4
    return lanes


def _holder(word: Word) -> str:
    is_held = word.reason.fate == "held" and word.reason.rules
    return _shortened(word.reason.rules[0].id) if is_held else ""


def _width(word: Word) -> float:
    form = _shortened(word.token.form)
    letters = sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in form)
    if not word.figures:
        return letters * _LETTER + 4
    return max(letters * _LETTER + 16, len(word.token.deprel) * _SMALL_LETTER + 32, 50)


def _shortened(form: str) -> str:
    return form if len(form) <= _LONGEST_FORM else form[: _LONGEST_FORM - 1] + "…"


def _tooltip(word: Word) -> str:
    whys = [rule.why for rule in word.reason.rules if rule.why]
    return "\n".join([f"{word.token.form}: {str(word.reason) or 'punctuation'}", *whys])


def _text(x: float, y: float, kind: str, text: str) -> str:
    return f'<text class="{kind}" x="{x:.0f}" y="{y:.0f}">{escape(text)}</text>'
