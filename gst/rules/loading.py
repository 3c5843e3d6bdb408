"""Rule files to a ``RuleSet``."""

from os import PathLike
from pathlib import Path

import yaml

from gst.rules.model import Rule, RuleSet

_INSTALLED = Path(__file__).parent / "bundled"
BUNDLED = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[2] / "rules"


def load_rules(source: str | PathLike[str]) -> RuleSet:
    path = BUNDLED / f"{source}.yaml"
    path = path if path.exists() else Path(source)
    data = yaml.load(path.read_text(encoding="utf-8"), yaml.CBaseLoader)
    base = load_rules(data["extends"]) if "extends" in data else RuleSet("", ())
    level = 1 + max((rule.level for rule in base.rules), default=0)
    rules = [rule for rule in base.rules if rule.id not in data.get("disable", ())]
    for entry in data.get("rules", ()):
        action = next(k for k in ("keep", "together", "whole", "promote", "drop") if k in entry)
        pattern, partner = entry[action] if action == "together" else (entry[action], None)
        options = {key: entry.get(key) for key in ("head", "as_long_as", "without", "replace")}
        options["cost"] = float(entry["cost"]) if "cost" in entry else None
        rules.append(
            Rule(entry["id"], entry["why"], action, pattern, partner, level=level, **options)
        )
    lists = dict(base.lists)
    for name, words in data.get("lists", {}).items():
        lists[name] = [*lists.get(name, ()), *words]
    return RuleSet(str(source), tuple(rules), lists, {**base.patterns, **data.get("patterns", {})})
