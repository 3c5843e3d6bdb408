"""Rules as data, after their files have been read and checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

# A mapping of tests, all of which must hold; a list of patterns, any of which must; or the name
# of a pattern. Values are lists of strings in which "$name" stands for a word list.
Pattern = Mapping[str, Any] | Sequence[Any] | str
Action = Literal["keep", "together", "whole", "promote", "drop"]


@dataclass(frozen=True)
class Rule:
    id: str
    why: str
    action: Action
    pattern: Pattern
    partner: Pattern | None = None  # the second pattern of `together`
    head: Pattern | None = None
    as_long_as: Pattern | None = None  # keep: the sibling that holds the word, in place of its head
    without: Pattern | None = None  # promote: the children that are left behind
    replace: Pattern | None = None  # promote: the child that gives way to the head's subject
    level: int = 0  # a file's level is above that of the file that it extends


@dataclass(frozen=True)
class RuleSet:
    name: str
    rules: tuple[Rule, ...]
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    patterns: Mapping[str, Pattern] = field(default_factory=dict)
