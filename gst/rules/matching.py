"""Patterns to the words that they match. Each is tried on all of a sentence's words at once."""

import fnmatch
import re
from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

from gst.masks import members
from gst.realiser.layout import Layout
from gst.rules.model import Pattern, RuleSet
from gst.sentence import ROOT

SHORT_QUOTATION = 8  # words
_DOUBT_STEPS = (0.25, 0.45, 0.8)  # where low, medium and high begin

# The keys that test the word itself, and the values of those that have only a few.
WORD_KEYS = ("deprel", "upos", "xpos", "lemma", "form", "shape", "side", "quoted", "doubt")
CHOICES = {
    "shape": ("lower", "capitalised", "upper", "number", "symbol"),
    "side": ("left", "right"),
    "quoted": ("true", "false", "short"),
    "doubt": ("none", "low", "medium", "high"),
}
_DOUBT_PLACES = [("doubt", name) for name in CHOICES["doubt"]]


class Facts:
    """One sentence, as the sets of tokens that pass each test."""

    def __init__(self, layout: Layout, passed: list[int]) -> None:
        self.layout = layout
        self.passed = passed
        self.everything = layout.everything
        self.heads = [token.head for token in layout.sentence.tokens]
        self.children = [0] * (len(self.heads) + 1)  # the last is ROOT's
        for index, head in enumerate(self.heads):
            self.children[head] |= 1 << index
        self.named: dict[str, int] = {}

    def with_head(self, mask: int) -> int:
        found, children = 0, self.children
        while mask:
            index = mask.bit_length() - 1
            found |= children[index]
            mask ^= 1 << index
        return found

    def with_child(self, mask: int) -> int:
        found, heads = 0, self.heads
        while mask:
            index = mask.bit_length() - 1
            found |= 1 << heads[index] + 1
            mask ^= 1 << index
        return found >> 1

    def with_ancestor(self, mask: int) -> int:
        return _closure(self.with_head, mask)

    def with_descendant(self, mask: int) -> int:
        return _closure(self.with_child, mask)

    def with_sibling(self, mask: int) -> int:
        found = 0
        for index in members(mask):
            found |= self.children[self.heads[index]] ^ 1 << index
        return found

    def with_previous(self, mask: int) -> int:
        return mask << 1 & self.everything

    def with_next(self, mask: int) -> int:
        return mask >> 1

    def with_start(self, mask: int) -> int:
        """The words whose phrase comes straight after a token of ``mask``."""
        found, subtrees = 0, self.layout.subtrees
        for word in members(mask << 1 & self.layout.words):
            bit = 1 << word
            while word != ROOT and subtrees[word] & -subtrees[word] == bit:
                found |= 1 << word
                word = self.layout.heads[word]
        return found


def _closure(step: Callable[[int], int], mask: int) -> int:
    found = 0
    while mask := step(mask) & ~found:
        found |= mask
    return found


Test = Callable[[Facts], int]

# The keys whose value is a pattern for another word.
RELATIVES: dict[str, Callable[[Facts, int], int]] = {
    "previous": Facts.with_previous,
    "next": Facts.with_next,
    "head": Facts.with_head,
    "child": Facts.with_child,
    "sibling": Facts.with_sibling,
    "after": Facts.with_start,
    "ancestor": Facts.with_ancestor,
    "descendant": Facts.with_descendant,
}
LOGIC_KEYS = ("is", "all", "not")


class Matcher:
    """Compiles a rule set's patterns, and gathers the facts that they ask about."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._numbers: dict[tuple[str, frozenset[str]], int] = {}
        self._exact: dict[tuple[str, str], list[int]] = {}
        self._wildcards: dict[str, list[tuple[re.Pattern[str], int]]] = {}
        self._named: dict[str, Test] = {}
        self._passed_by = lru_cache(maxsize=30_000)(self._tests_passed)

    def facts(self, layout: Layout) -> Facts:
        passed, passed_by, left = [0] * len(self._numbers), self._passed_by, 0
        doubts = [0] * len(CHOICES["doubt"])
        for index, token in enumerate(layout.sentence.tokens):
            bit = 1 << index
            for number in passed_by(token.form, token.lemma, token.upos, token.xpos, token.deprel):
                passed[number] |= bit
            if index < token.head:
                left |= bit
            doubts[bisect(_DOUBT_STEPS, token.doubt)] |= bit
        quoted = short = 0
        for pair in layout.pairs:
            if pair.is_quotation:
                quoted |= pair.inside
                is_complete = pair.opening is not None and pair.closing is not None
                if is_complete and (pair.inside & layout.words).bit_count() <= SHORT_QUOTATION:
                    short |= pair.inside
        for place, mask in (
            (("side", "left"), left),
            (("side", "right"), layout.everything & ~left & ~(1 << layout.sentence.root)),
            (("quoted", "true"), quoted),
            (("quoted", "false"), layout.everything & ~quoted),
            (("quoted", "short"), short),
            *zip(_DOUBT_PLACES, doubts, strict=True),
        ):
            for number in self._exact.get(place, ()):
                passed[number] |= mask
        return Facts(layout, passed)

    def compile(self, pattern: Pattern) -> Test:
        if isinstance(pattern, str):
            return self._compile_name(pattern)
        if not isinstance(pattern, Mapping):
            return _any_of([self.compile(option) for option in pattern])
        numbers = [self._number(key, pattern[key]) for key in WORD_KEYS if key in pattern]
        tests = [self.compile(pattern["is"])] if "is" in pattern else []
        tests += [
            _related(relate, self.compile(pattern[key]))
            for key, relate in RELATIVES.items()
            if key in pattern
        ]
        tests += [self.compile(part) for part in pattern.get("all", ())]
        return _all_of(numbers, tests, self.compile(pattern["not"]) if "not" in pattern else None)

    def _compile_name(self, name: str) -> Test:
        if name not in self._named:
            test = self.compile(self._rules.patterns[name])

            def remembered(facts: Facts) -> int:
                mask = facts.named.get(name)
                if mask is None:
                    mask = facts.named[name] = test(facts)
                return mask

            self._named[name] = remembered
        return self._named[name]

    def _number(self, key: str, written: str | Sequence[str]) -> int:
        values = frozenset(_normal(key, value) for value in self._expand(written))
        if (key, values) not in self._numbers:
            number = self._numbers[key, values] = len(self._numbers)
            for value in values:
                if "*" in value and (value, key) != ("*", "form"):
                    literal = re.sub(r"([?\[])", r"[\1]", value)
                    wildcard = re.compile(fnmatch.translate(literal))
                    self._wildcards.setdefault(key, []).append((wildcard, number))
                else:
                    self._exact.setdefault((key, value), []).append(number)
        return self._numbers[key, values]

    def _expand(self, written: str | Sequence[str]) -> Iterator[str]:
        for value in [written] if isinstance(written, str) else written:
            if value.startswith("$") and value[1:] in self._rules.lists:
                yield from self._expand(self._rules.lists[value[1:]])
            else:
                yield value

    def _tests_passed(self, form: str, lemma: str, upos: str, xpos: str, deprel: str) -> list[int]:
        properties = [
            ("form", _normal("form", form)),
            ("lemma", _normal("lemma", lemma)),
            ("shape", _shape(form)),
            ("upos", upos),
            ("xpos", xpos),
            ("deprel", deprel),
            ("deprel", deprel.partition(":")[0]),
        ]
        passed = {number for place in properties for number in self._exact.get(place, ())}
        for key, value in properties:
            passed.update(
                n for wildcard, n in self._wildcards.get(key, ()) if wildcard.match(value)
            )
        return list(passed)


def _normal(key: str, value: str) -> str:
    return value if key in ("upos", "xpos", "deprel") else value.lower().replace("’", "'")


def _shape(form: str) -> str:
    if form[:1].isdigit():
        return "number"
    if form[:1].isupper():
        return "upper" if len(form) > 1 and form.isupper() else "capitalised"
    return "lower" if form[:1].isalpha() else "symbol"


def _related(relate: Callable[[Facts, int], int], test: Test) -> Test:
    return lambda facts: (mask := test(facts)) and relate(facts, mask)


def _any_of(tests: list[Test]) -> Test:
    def match(facts: Facts) -> int:
        mask = 0
        for test in tests:
            mask |= test(facts)
        return mask

    return match


def _all_of(numbers: list[int], tests: list[Test], excluded: Test | None) -> Test:
    if len(numbers) == 1 and not tests and not excluded:
        (only,) = numbers
        return lambda facts: facts.passed[only]

    # The cheap tests come first, and most patterns fail at them.
    def match(facts: Facts) -> int:
        mask = facts.everything
        for number in numbers:
            mask &= facts.passed[number]
        for test in tests:
            if not mask:
                return 0
            mask &= test(facts)
        return mask & ~excluded(facts) if mask and excluded else mask

    return match
