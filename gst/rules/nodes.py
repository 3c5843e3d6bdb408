"""YAML as text, lists and mappings that know their lines.

Nothing is constructed from the parser's events but these, so a file cannot run code, and `no`,
`on` and `1.10` stay as they were written.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

import yaml

from gst.errors import RuleError
from gst.rules.model import Place

MAX_VALUES = 200_000  # with every alias written out
MAX_DEPTH = 40

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # PyYAML may be built without libyaml
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u2028\u2029\ufffe\uffff]")
# What comes along when rules are pasted from a web page or a chat.
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_STAR = 'a value that starts with * needs quotes, as in "*ing"'
_HINTS = {
    "mapping values": "check the indentation, and put quotes round text that has ': ' in it",
    "nesting depth": "use named patterns",
    "alias": _STAR,
    "anchor": 'a value that starts with & needs quotes, as in "&"',
    "',' or ']'": "close the [ on line {opened}, and put quotes round punctuation",
    "',' or '}'": "close the {{ on line {opened}, and put quotes round punctuation",
    "quoted scalar": "close the quotation mark on line {opened}; write \\ as \\\\",
    "cannot start any token": "put quotes round a value that starts with @, % or `",
    "expected ':'": "line {opened} needs a key, a colon and a space",
    "block": "check the indentation; text that starts with a quotation mark needs '...' round it",
}


def mistake(place: Place, message: str) -> RuleError:
    return RuleError(f"{place}: {message}")


def nearest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    found = get_close_matches(word[:100].lower(), spellings, 1, cutoff)
    return spellings[found[0]] if found else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    found = nearest(word, known)
    return f"did you mean {found!r}?" if found else otherwise


def quote(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:59] + "…")


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    place: Place
    keys: dict[str, Place] = field(default_factory=dict)  # where a mapping's keys stand
    size: int = 1
    depth: int = 0

    def text(self, what: str) -> str:
        if not isinstance(self.value, str):
            hint = "; put it in quotes if it has ': ' in it" * isinstance(self.value, dict)
            raise mistake(self.place, f"{what} must be text, not {self._kind}{hint}")
        if not self.value.strip():
            raise mistake(self.place, f"{what} is empty; give a value, quoted if it starts with #")
        return self.value

    def one_or_more(self) -> "list[Node]":
        if isinstance(self.value, list):
            return self.value
        return [self] if self.value != "" else []

    def items(self, what: str) -> "list[Node]":
        if not isinstance(self.value, list) and self.value != "":
            raise mistake(self.place, f"{what} must be a list; start each item with '- '")
        return self.one_or_more()

    def mapping(self, what: str, known: Collection[str] | None = None) -> "dict[str, Node]":
        if self.value == "":
            return {}
        if not isinstance(self.value, dict):
            raise mistake(self.place, f"{what} must be 'key: value' pairs, not {self._kind}")
        for key, child in self.value.items():
            if known is not None and key not in known:
                hint = _key_hint(key, child, known)
                raise mistake(self.keys[key], f"unknown key {quote(key)} in {what}; {hint}")
        return self.value

    @property
    def _kind(self) -> str:
        if isinstance(self.value, str):
            return quote(self.value)
        return "a list" if isinstance(self.value, list) else "a mapping"


def _key_hint(key: str, child: Node, known: Collection[str]) -> str:
    if key.partition(":")[0] in known:
        return "put a space after the colon"
    if key == "<<":
        return "merge keys are not read; name the pattern under 'patterns', and use it with 'is'"
    if child.value == "" and not nearest(key, known, 0.8):
        return "several values need brackets, as in [red, green]"
    return did_you_mean(key, known, f"choose from {', '.join(known)}")


def read_nodes(text: str, name: str) -> Node:
    if found := _UNPRINTABLE.search(text):
        place = Place(name, text.count("\n", 0, found.start()) + 1)
        raise mistake(place, f"the invisible character U+{ord(found[0]):04X}; delete it")
    text = _CODE_FENCE.sub("", _ODD_SPACE.sub(" ", text))
    try:
        return _compose(yaml.parse(text, _LOADER), name)
    except yaml.MarkedYAMLError as error:
        raise _syntax_mistake(error, text.split("\n"), name) from error


def _compose(events: Iterable[Any], name: str) -> Node:
    """PyYAML's composer recurses without limit, and lets a repeated key through."""
    anchors: dict[str, Node] = {}
    documents: list[Node] = []
    opened: list[tuple[Any, Place, list[Node]]] = []
    children, size = documents, 0
    for event in events:
        place = Place(name, event.start_mark.line + 1)
        if tag := getattr(event, "tag", None):
            tag = tag.replace("tag:yaml.org,2002:", "!!")
            raise mistake(place, f"YAML tags such as {quote(tag)} are not allowed; quote a '!'")
        if isinstance(event, yaml.ScalarEvent):
            node = Node(event.value, place)
            size += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            children = []
            opened.append((event, place, children))
            _check_limits(place, size := size + 1, len(opened))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            event, place, own = opened.pop()
            node = _collection(own, place, isinstance(event, yaml.MappingStartEvent))
            children = opened[-1][2] if opened else documents
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise mistake(place, f"unknown alias {quote(f'*{event.anchor}')}; {_STAR}")
            node = anchors[event.anchor]
            size += node.size
        else:
            continue
        _check_limits(place, size, len(opened) + node.depth)
        if event.anchor:
            anchors[event.anchor] = node
        children.append(node)
    documents = [document for document in documents if document.value != ""]
    if not documents:
        raise mistake(
            Place(name, 1), "the file is empty; 'gst rules init' writes one to start from"
        )
    if len(documents) > 1:
        raise mistake(documents[1].place, "a second document starts here; delete the '---'")
    return documents[0]


def _check_limits(place: Place, size: int, depth: int) -> None:
    if size > MAX_VALUES:
        raise mistake(
            place, f"more than {MAX_VALUES:,} values with the aliases expanded; use named lists"
        )
    if depth > MAX_DEPTH:
        raise mistake(place, f"nested more than {MAX_DEPTH} deep; use named patterns")


def _collection(children: list[Node], place: Place, is_mapping: bool) -> Node:
    size = 1 + sum([child.size for child in children])
    depth = 1 + max([child.depth for child in children], default=0)
    if not is_mapping:
        return Node(children, place, size=size, depth=depth)
    values: dict[str, Node] = {}
    keys: dict[str, Place] = {}
    for key, child in zip(children[::2], children[1::2], strict=True):
        if (name := key.text("a key")) in keys:
            raise mistake(
                key.place,
                f"duplicate key {quote(name)}, also on line {keys[name].line}; put both values "
                "in one list, or start a new item with '- '",
            )
        values[name], keys[name] = child, key.place
    return Node(values, place, keys, size, depth)


def _syntax_mistake(error: yaml.MarkedYAMLError, lines: list[str], name: str) -> RuleError:
    marks = [mark.line + 1 for mark in (error.context_mark, error.problem_mark) if mark] or [1]
    line = min(marks[-1], len(lines) - (lines[-1] == ""))
    said = f"{error.context} {error.problem}"
    written = lines[line - 1]
    if "\t" in written[: len(written) - len(written.lstrip(" \t-"))] or "tab character" in said:
        return mistake(Place(name, line), "YAML does not allow a tab here; indent with spaces")
    hint = next((_HINTS[key] for key in _HINTS if key in said), "put quotes round punctuation")
    return mistake(Place(name, line), f"{error.problem}; {hint.format(opened=marks[0])}")
