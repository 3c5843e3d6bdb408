"""rules/schema.json says what the loader does, as far as a schema can."""

import json

import jsonschema
import pytest
import yaml

from gst.errors import RuleError
from gst.rules import load_rules
from gst.rules.entries import EXAMPLE_KEYS, RULE_KEYS
from gst.rules.labels import RELATIONS, SUBTYPES, UPOS
from gst.rules.listing import listing
from gst.rules.loading import BUNDLED, BUNDLED_NAMES, FILE_KEYS
from gst.rules.matching import CHOICES
from gst.rules.patterns import PATTERN_KEYS
from gst.rules.starter import STARTER

SCHEMA = json.loads((BUNDLED / "schema.json").read_text("utf-8"))
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


def test_the_schema_has_the_loaders_keys_and_labels():
    VALIDATOR.check_schema(SCHEMA)
    parts = SCHEMA["definitions"]
    assert set(SCHEMA["properties"]) == set(FILE_KEYS)
    for name, keys in ("rule", RULE_KEYS), ("example", EXAMPLE_KEYS), ("tests", PATTERN_KEYS):
        assert set(parts[name]["properties"]) == set(keys)
    assert parts["relation"]["anyOf"][0]["enum"] == RELATIONS + SUBTYPES
    assert parts["upos"]["anyOf"][0]["enum"] == UPOS
    for key, values in CHOICES.items():
        VALIDATOR.validate({"patterns": {"p": {key: list(values)}}})


@pytest.mark.parametrize("name", BUNDLED_NAMES)
def test_the_bundled_files_follow_it(name):
    VALIDATOR.validate(yaml.safe_load((BUNDLED / f"{name}.yaml").read_text("utf-8")))


def test_what_gst_writes_follows_it():
    VALIDATOR.validate(yaml.safe_load(STARTER.format(name="my.yaml", extends="en")))
    VALIDATOR.validate(yaml.safe_load("\n".join(listing(load_rules("universal")))))


@pytest.mark.parametrize(
    ("rule", "is_valid"),
    [
        ("{id: a, keep: {form: [no, 12], quoted: true}, cost: 2}", True),
        ("{id: a, together: {deprel: [conj, cc]}}", True),
        ("{id: a, promote: {deprel: 'ccomp:obj'}, without: [{upos: 'S*'}]}", True),
        ("{id: a, keep: {form: a}, examples: {text: a, if: a, never: [b]}}", True),
        ("{keep: {form: a}}", False),
        ("{id: a}", False),
        ("{id: a, keep: {form: a}, drop: {form: b}}", False),
        ("{id: a, keep: {deprel: dobj}}", False),
        ("{id: a, keep: {child: {upos: noun}}}", False),
        ("{id: a, keep: {side: up}}", False),
        ("{id: a, keep: {word: a}}", False),
        ("{id: a, keep: {}}", False),
        ("{id: a, keep: {form: []}}", False),
        ("{id: a, together: [{form: a}]}", False),
        ("{id: a, together: {form: [a, b, c]}}", False),
        ("{id: a, drop: {form: a}, cost: 1}", False),
        ("{id: a, keep: {form: a}, cost: 0}", False),
        ("{id: a, keep: {form: a}, replace: {form: b}}", False),
        ("{id: a, keep: {form: a}, examples: [{text: a}]}", False),
    ],
)
def test_the_schema_and_the_loader_agree(load_text, rule, is_valid):
    text = f"version: 1\nrules: [{rule}]"
    assert VALIDATOR.is_valid(yaml.safe_load(text)) == is_valid
    if is_valid:
        assert len(load_text(text).rules) == 1
    else:
        with pytest.raises(RuleError):
            load_text(text)
