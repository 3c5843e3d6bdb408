"""Checking patterns, and the word lists and named patterns that they refer to."""

import re
from collections.abc import Iterable
from typing import Any

from gst.rules.facts import RELATIVES
from gst.rules.labels import RELATIONS, SUBTYPES, UPOS, objection_to
from gst.rules.matching import LOGIC_KEYS, WORD_KEYS
from gst.rules.model import Pattern, Place
from gst.rules.nodes import MAX_DEPTH, Node, did_you_mean, mistake, nearest, quote

MAX_WORDS = 500_000  # in all patterns, with every list written out
MAX_PATTERN_DEPTH = 2 * MAX_DEPTH  # with every named pattern written out
PATTERN_KEYS = (*WORD_KEYS, *RELATIVES, *LOGIC_KEYS)

_NAME = re.compile(r"[^\W\d][\w-]*")
_OTHER_NAMES = {
    "word": "form",
    "words": "form",
    "text": "form",
    "pos": "upos",
    "tag": "xpos",
    "dep": "deprel",
    "relation": "deprel",
    "parent": "head",
    "children": "child",
    "has": "child",
    "any": "is",
    "or": "is",
    "and": "all",
}


class Definitions:
    """The lists and named patterns of a file and of those that it extends."""

    def __init__(self, *, english: bool | None) -> None:
        """With ``english`` None the language is not known, and doubts are only warnings."""
        self.warnings: list[str] = []
        self._english = english
        self._lists: dict[str, list[Node]] = {}
        self._written: dict[str, Node] = {}
        self._named: dict[str, tuple[Pattern, int]] = {}  # with its depth
        self._open: list[str] = []  # the names being read, each inside the one before
        self._depth = self._deepest = self._words = 0

    def add_lists(self, section: Node) -> None:
        """A list adds to an inherited one of the same name."""
        for name, words in _by_name(section, "lists").items():
            for word in words.one_or_more():
                word.text(f"a word in the list {quote(name)}")
            self._lists.setdefault(name, []).extend(words.one_or_more())

    def add_patterns(self, section: Node) -> None:
        """A pattern takes the place of an inherited one of the same name."""
        self._written |= _by_name(section, "patterns")

    def lists(self) -> dict[str, list[str]]:
        for name, words in self._lists.items():
            self._expand(words, (name,))
        return {name: [str(word.value) for word in words] for name, words in self._lists.items()}

    def patterns(self) -> dict[str, Pattern]:
        return {name: self._define(name, node.place) for name, node in self._written.items()}

    def pattern(self, node: Node, what: str) -> Pattern:
        if not node.value:
            raise mistake(node.place, f"{what} is empty; give a pattern such as {{deprel: nsubj}}")
        self._depth += 1
        self._reach(self._depth, node.place)
        pattern: Pattern
        if isinstance(node.value, str):
            pattern = node.value
            self._define(pattern, node.place)
        elif isinstance(node.value, list):
            pattern = [self.pattern(option, f"an item of {what}") for option in node.value]
        else:
            pattern = self._tests(node)
        self._depth -= 1
        return pattern

    def _tests(self, node: Node) -> dict[str, Any]:
        for key in node.keys.keys() & _OTHER_NAMES.keys():
            hint = f"did you mean {_OTHER_NAMES[key]!r}?"
            raise mistake(node.keys[key], f"unknown key {key!r} in a pattern; {hint}")
        tests: dict[str, Any] = {}
        for key, value in node.mapping("a pattern", PATTERN_KEYS).items():
            if key in WORD_KEYS:
                tests[key] = self._values(key, value)
            elif key == "all" and value.value:
                tests[key] = [
                    self.pattern(part, "an item of 'all'") for part in value.items("'all'")
                ]
            else:
                tests[key] = self.pattern(value, repr(key))
        return tests

    def _values(self, key: str, node: Node) -> list[str]:
        if isinstance(node.value, dict) and "not" in node.value:
            raise mistake(node.place, f"'not' goes outside; write {{not: {{{key}: ...}}}}")
        values = [item.text(f"a value of {key!r}") for item in node.one_or_more()]
        if not values:
            raise mistake(node.place, f"{key!r} has no value; one that starts with # needs quotes")
        for word in self._expand(node.one_or_more(), ()):
            if objection := objection_to(key, str(word.value)):
                message, holds = objection
                if holds == "always" or (holds == "in English" and self._english):
                    raise mistake(word.place, message)
                if self._english is not False:
                    self.warnings.append(f"{word.place}: {message}")
        return values

    def _expand(self, words: list[Node], inside: tuple[str, ...]) -> list[Node]:
        self._words += len(words)
        if words and (self._words > MAX_WORDS or len(inside) > MAX_DEPTH):
            limit = f"{MAX_WORDS:,} words or {MAX_DEPTH} levels"
            raise mistake(
                words[0].place, f"the lists expand to more than {limit}; repeat them less"
            )
        found = []
        for word in words:
            name = self._list_named_by(word)
            if name in inside:
                raise mistake(word.place, f"circular lists: {_circle(inside, name)}")
            found += self._expand(self._lists[name], (*inside, name)) if name else [word]
        return found

    def _list_named_by(self, word: Node) -> str:
        value = str(word.value)
        if value[0] != "$" or not _NAME.fullmatch(name := value[1:]):
            return ""
        if name in self._lists:
            return name
        if name.isupper() and name.lower() not in self._lists:  # a share's ticker
            return ""
        known = [f"${other}" for other in self._lists]
        hint = did_you_mean(value, known, "define it under 'lists'")
        if name in self._written:
            hint = f"that is a pattern, so write 'is: {name}'"
        raise mistake(word.place, f"unknown list {quote(value)}; {hint}")

    def _define(self, name: str, place: Place) -> Pattern:
        if name not in self._written:
            raise mistake(place, f"unknown pattern {quote(name)}; {self._pattern_hint(name)}")
        if name in self._open:
            raise mistake(place, f"circular patterns: {_circle(self._open, name)}")
        if name not in self._named:
            outside, self._deepest = self._deepest, self._depth
            self._open.append(name)
            pattern = self.pattern(self._written[name], f"the pattern {quote(name)}")
            self._named[self._open.pop()] = pattern, self._deepest - self._depth
            self._deepest = max(outside, self._deepest)
        pattern, depth = self._named[name]
        self._reach(self._depth + depth, place)
        return pattern

    def _reach(self, depth: int, place: Place) -> None:
        if depth > MAX_PATTERN_DEPTH:
            raise mistake(place, f"patterns nest more than {MAX_PATTERN_DEPTH} deep; flatten them")
        self._deepest = max(self._deepest, depth)

    def _pattern_hint(self, name: str) -> str:
        if name.removeprefix("$") in self._lists:
            return f"that is a list, so write {{form: ${name.removeprefix('$')}}}"
        if name in RELATIONS + SUBTYPES or name in UPOS:
            return f"did you mean {{{'upos' if name in UPOS else 'deprel'}: {name}}}?"
        if name.partition(":")[0] in PATTERN_KEYS and ":" in name:
            return "put a space after the colon"
        found = nearest(name, self._written)
        return f"did you mean {found!r}?" if found else f"for a word write {{form: {name[:60]}}}"


def _by_name(section: Node, what: str) -> dict[str, Node]:
    for name, place in section.keys.items():
        if not _NAME.fullmatch(name):
            hint = "use letters, digits and hyphens, with a letter first and no $"
            raise mistake(place, f"{quote(name)} cannot be a name; {hint}")
    return section.mapping(repr(what))


def _circle(path: Iterable[str], name: str) -> str:
    names = list(path)
    return " -> ".join([*names[names.index(name) :], name]) + "; take out one of these uses"
