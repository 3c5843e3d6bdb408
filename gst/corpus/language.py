"""Is an item in the wanted language? Feeds often declare none, or their software's default."""

import re
from functools import cache
from typing import Any

_CERTAIN = 0.8  # the probability at which the text overrules the declaration
_IMPLAUSIBLE = 0.01
_SAMPLE = 600  # characters
# Common in English, and in no other language: most items need no more than these.
_ENGLISH = frozenset(
    """
    the and with that from this has have been were said their would which after about
    """.split()
)
_SAME = {"nb": "no", "nn": "no", "iw": "he", "pcm": "en"}


def is_in_language(text: str, declared: str, wanted: str) -> bool:
    text, declared, wanted = text[:_SAMPLE], _primary(declared), _primary(wanted)
    words = re.findall(r"\w+", text.lower())
    if 8 * sum(word in _ENGLISH for word in words) > len(words):
        return wanted == "en"
    ranking = [(_SAME.get(code, code), p) for code, p in _identifier().rank(text)]
    likeliest, probability = ranking[0]
    if probability >= _CERTAIN:
        return bool(likeliest == wanted)
    if declared:
        return declared == wanted
    return bool(sum(p for code, p in ranking if code == wanted) >= _IMPLAUSIBLE * probability)


def _primary(tag: str) -> str:
    """Both "en-GB" and "English" give "en"."""
    code = tag.strip().lower()[:2]
    return _SAME.get(code, code)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # a second to load

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
