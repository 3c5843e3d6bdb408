"""A rule file, and those that it extends, to a ``RuleSet``."""

import os
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, get_args

from gst.encoding import decode, with_unix_line_ends
from gst.errors import InputError, RuleError, RuleWarning
from gst.rules.mistakes import check_conflicts, check_labels, check_names, leaves
from gst.rules.model import Action, Example, Place, Rule, RuleSet
from gst.rules.reading import BUNDLED, did_you_mean, key_place, mistake, nearest, quote, read_yaml

VERSION = 2
MAX_BYTES = 1_000_000
MAX_FILES = 20  # in a chain of `extends`
BUNDLED_NAMES = ("en", "en-headline", "en-news", "en-strict", "nomoto2009", "universal")

_ACTIONS: tuple[Action, ...] = get_args(Action)
_OPTIONS = ("head", "as_long_as", "without", "replace", "inherit", "search")
# Besides these, every wide rule is newer than the files of version 1.
_AFTER_VERSION_1 = {
    "en": "ban instruction-setting",
    "en-strict": "doublet empty-adverb empty-aside empty-frame every-word period-of whole-aside",
    "universal": "negation",
}


class _File(NamedTuple):
    name: str  # a bundled name, or the path as the user would write it
    path: Path
    sections: Any


def load_rules(source: str | os.PathLike[str], default: str = "en") -> RuleSet:
    """Read bundled rules by name, or a file. One that has no `extends` extends ``default``.

    A mistake raises ``RuleError`` with its line. A line that does not do what its writer must have
    meant gives a ``RuleWarning``.
    """
    files = _read_chain(source, default)
    lists: dict[str, list[str]] = {}
    patterns: dict[str, Any] = {}
    in_force: dict[str, Rule] = {}
    for level, file in enumerate(files, 1):
        for name, words in (file.sections.get("lists") or {}).items():
            lists.setdefault(name, []).extend(_one_or_more(words))
        patterns.update(file.sections.get("patterns") or {})
        _disable(file, in_force, files[: level - 1])
        for entry in file.sections.get("rules") or ():
            if _is_version_1(file) or "version" not in file.sections:
                _set_aside(entry["id"], in_force, files)
            _add(_rule(entry, level), in_force)
    names = tuple(file.name for file in files)
    rules = RuleSet(names[-1], tuple(in_force.values()), lists, patterns, names)
    if rules.name in BUNDLED_NAMES:
        return rules
    check_names(rules)
    english = base != "universal" if (base := files[0].path.stem) in BUNDLED_NAMES else None
    doubts = *check_labels(rules, english), *check_conflicts(rules)
    for name in _unused_lists(rules, files):
        others = [other for other in lists if other != name and other[0] == name[0]]
        found = nearest(name, others, 0.6)
        hint = f"did you mean {found!r}?" if found else f"use it as ${name}, or delete it"
        _warn(name.place, f"nothing uses the list {quote(name)}; {hint}")
    return replace(rules, warnings=doubts)


def _warn(place: Place, message: str) -> None:
    warnings.warn(f"{place}: {message}", RuleWarning, stacklevel=1)


def _one_or_more(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _read_chain(source: str | os.PathLike[str], default: str) -> list[_File]:
    """A file's ancestors, oldest first, and then the file."""
    files = [_read_file(source, Path(), None)]
    while (parent := _parent(files[-1], default)) != "none":
        place = getattr(parent, "place", None)
        file = _read_file(parent, files[-1].path.parent, place)
        if place and any(file.path.samefile(other.path) for other in files):
            circle = " -> ".join(each.name for each in (*files, file))
            raise mistake(place, f"circular extends: {circle}; extend 'en' here instead")
        if place and len(files) == MAX_FILES:
            raise mistake(place, f"more than {MAX_FILES} files extend each other; merge some")
        files.append(file)
    return files[::-1]


def _is_version_1(file: _File) -> bool:
    return file.sections.get("version") in ("1", "1.0")


def _parent(file: _File, default: str) -> Any:
    if "extends" not in file.sections and _is_version_1(file):
        _warn(
            file.sections["version"].place,
            "a file of version 1 without 'extends' stands alone, so no other rule holds even "
            f"\"not\"; add 'extends: {default}', or 'extends: none' if that is what you want",
        )
        return "none"
    return file.sections.get("extends", default)


def _read_file(source: str | os.PathLike[str], folder: Path, place: Place | None) -> _File:
    name, path = _locate(source, folder, place)
    label = f"{name}.yaml" if name in BUNDLED_NAMES else name
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise RuleError(f"{label} is too large: a rule file has at most {MAX_BYTES:,} bytes")
        text = with_unix_line_ends(decode(data, label))
    except OSError as error:
        problem = f"cannot read {label}: {'it is a folder' if path.is_dir() else error.strerror}"
        raise mistake(place, problem) if place else RuleError(problem) from error
    except InputError as error:
        raise RuleError(str(error)) from error
    sections = read_yaml(text.removesuffix("\x1a"), label, is_bundled=name in BUNDLED_NAMES)
    return _File(name, path, sections)


def _locate(source: str | os.PathLike[str], folder: Path, place: Place | None) -> tuple[str, Path]:
    if source in BUNDLED_NAMES:
        return str(source), BUNDLED / f"{source}.yaml"
    # Unlike Path's methods, these do not raise for a name that no file could have.
    path = folder / os.path.expanduser(source)  # noqa: PTH111
    if os.path.exists(path):  # noqa: PTH110
        if place and not path.is_file():
            raise mistake(place, f"{path} is not a file; 'extends' names one rule file")
        return f"./{path}" if str(path) in BUNDLED_NAMES else str(path), path
    written = Path(source)
    beside = [str(written.parent / file.name) for file in _yaml_files(path.parent)]
    hint = f"the bundled ones are {', '.join(BUNDLED_NAMES)}"
    if written.stem in BUNDLED_NAMES:
        hint = f"did you mean {written.stem!r}?"
    else:
        hint = did_you_mean(str(written), [*BUNDLED_NAMES, *beside], hint)
    problem = f"there is no rule file {str(path)[:300]!r}; {hint}"
    raise mistake(place, problem) if place else RuleError(problem)


def _yaml_files(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob("*.y*ml"))
    except (OSError, ValueError):
        return []


def _disable(file: _File, in_force: dict[str, Rule], earlier: list[_File]) -> None:
    """A rule that an earlier file has disabled may be disabled again."""
    ever = {rule["id"] for each in earlier for rule in each.sections.get("rules") or ()}
    retired = {name for each in earlier for name in each.sections.get("retired", ())}
    for name in _one_or_more(file.sections.get("disable")):
        if name in retired - ever:
            _warn(name.place, f"the rule {quote(name)} no longer exists; take it out of 'disable'")
        elif name not in ever:
            hint = did_you_mean(name, in_force, "'gst rules show --brief' lists the ids")
            hint = hint if earlier else "add 'extends: en'"
            raise mistake(name.place, f"no inherited rule has the id {quote(name)}; {hint}")
        in_force.pop(name, None)


def _set_aside(name: str, in_force: dict[str, Rule], files: list[_File]) -> None:
    """A stored file may be older than the bundled rule whose id it uses. Both then hold."""
    other = in_force.get(name)
    if not other or (owner := files[other.level - 1].name) not in BUNDLED_NAMES:
        return
    if other.search == "wide" or name in _AFTER_VERSION_1.get(owner, "").split():
        del in_force[name]
        new = f"{owner}-{name}"
        in_force[new] = replace(other, id=new, written={**other.written, "id": new})


def _add(rule: Rule, in_force: dict[str, Rule]) -> None:
    other = in_force.get(rule.id)
    if other and other.level == rule.level:
        hint = f"it is also on line {other.place.line}; rename one"
    elif other:
        hint = f"{other.place} has it; rename yours, or put the id under 'disable'"
    else:
        in_force[rule.id] = rule
        return
    raise mistake(rule.place, f"duplicate id {quote(rule.id)}: {hint}")


def _rule(entry: Any, level: int) -> Rule:
    name, actions = str(entry["id"]), [key for key in entry if key in _ACTIONS]
    if not actions:
        hint = f"give it one of {', '.join(_ACTIONS)}"
        raise mistake(entry.place, f"the rule {quote(name)} does nothing; {hint}")
    if len(actions) > 1:
        problem = f"the rule {quote(name)} has both {actions[0]!r} and {actions[1]!r}"
        raise mistake(actions[1].place, f"{problem}; make it two rules")
    pattern, partner = entry[actions[0]], None
    if actions == ["together"] and isinstance(pattern, list):
        pattern, partner = pattern
    elif actions == ["together"]:  # short for two patterns of one test each
        ((key, values),) = pattern.items()
        pattern, partner = ({key: value} for value in values)
    return Rule(
        name,
        " ".join(entry.get("why", "").split()),
        actions[0],
        pattern,
        partner,
        cost=float(entry["cost"]) if "cost" in entry else None,
        level=level,
        place=key_place(entry, "id"),
        examples=tuple(map(_example, _one_or_more(entry.get("examples")))),
        written=entry,
        **{key: entry.get(key) for key in _OPTIONS},
    )


def _example(entry: Any) -> Example:
    keeps, never, allows = (
        tuple(_one_or_more(entry.get(key))) for key in ("keeps", "never", "allows")
    )
    text = " ".join(entry["text"].split())
    return Example(entry.place, text, keeps, never, allows, entry.get("if"), entry.get("search"))


def _unused_lists(rules: RuleSet, files: list[_File]) -> Iterator[Any]:
    patterns = [*rules.patterns.values(), *(rule.patterns for rule in rules.rules)]
    used = {value for _, value, _ in leaves([*patterns, *rules.lists.values()])}
    for file in files:
        if file.name not in BUNDLED_NAMES:
            yield from (name for name in file.sections.get("lists") or () if f"${name}" not in used)
