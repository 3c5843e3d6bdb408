import codecs
import os
import pickle
from pathlib import Path

import pytest

from gst.errors import RuleError, RuleWarning
from gst.rules import load_rules
from gst.rules.loading import BUNDLED_NAMES, MAX_BYTES, MAX_FILES
from gst.rules.reading import BUNDLED
from gst.rules.writing import listing

COLOURS = """\
version: 2
extends: none
rules:
  - id: colours
    why: A café’s colour matters.
    keep: {form: [red, écru]}
"""


def ids(rules):
    return [rule.id for rule in rules.rules]


@pytest.mark.parametrize("name", BUNDLED_NAMES)
def test_a_bundled_file_is_clean_and_explains_itself(name):
    rules = load_rules(BUNDLED / f"{name}.yaml")  # by its path, so that it is validated
    assert rules.warnings == ()
    own = [rule for rule in rules.rules if rule.level == len(rules.files)]
    assert [rule.id for rule in own if not rule.why] == []
    assert [rule.id for rule in own if not rule.examples] == []
    assert pickle.loads(pickle.dumps(rules)) == rules


def test_every_bundled_file_has_a_name():
    assert sorted(path.stem for path in BUNDLED.glob("*.yaml")) == sorted(BUNDLED_NAMES)


def test_a_file_extends_and_disables(load_text):
    rules = load_text("""
        version: 1
        extends: en                   # a bundled name or a path
        disable: [hedge]
        rules:
          - id: verb-keeps-subject
            why: A clause without its subject is not a sentence.
            head: {xpos: "VB*"}
            keep: {deprel: [nsubj, aux, mark]}
          - id: keep-colours
            keep: {form: [red, green]}
    """)
    inherited = [name for name in ids(load_rules("en")) if name != "hedge"]
    assert ids(rules) == [*inherited, "verb-keeps-subject", "keep-colours"]
    first, *_, verb, colours = rules.rules
    assert (first.level, verb.level, colours.why) == (1, 2, "")
    assert (verb.head, str(verb.place)) == ({"xpos": "VB*"}, "my.yaml, line 5")


def test_a_file_stands_alone_only_if_it_says_so(load_text, write_rules):
    assert ids(load_text(COLOURS)) == ["colours"]
    forgetful = COLOURS.replace("extends: none", "")
    assert load_text(forgetful).files == ("en", "my.yaml")
    assert load_text(forgetful.replace("version: 2", "")).files == ("en", "my.yaml")
    assert load_rules(write_rules(forgetful), "universal").files == ("universal", "my.yaml")


def test_a_file_of_version_1_without_extends_opens_as_it_was_with_a_warning(load_text):
    with pytest.warns(RuleWarning, match="my.yaml, line 1: .* stands alone.*add 'extends: en'"):
        assert ids(load_text(COLOURS.replace("2\nextends: none", "1"))) == ["colours"]


def test_a_list_that_nothing_uses_gets_a_warning(load_text):
    with pytest.warns(RuleWarning, match="line 2: nothing uses.*did you mean 'changing-modifiers'"):
        load_text("lists:\n  changing-adjectives: [decaffeinated]")


def test_disabling_a_retired_rule_gets_a_warning(write_rules):
    write_rules("{extends: none, retired: [old], rules: [{id: a, keep: {form: a}}]}", "base.yaml")
    with pytest.warns(RuleWarning, match="the rule 'old' no longer exists"):
        assert ids(load_rules(write_rules("{extends: base.yaml, disable: [old]}"))) == ["a"]


@pytest.mark.parametrize("version", ["version: 1, ", ""])
@pytest.mark.parametrize(("base", "name"), [("en", "frame"), ("universal", "negation")])
def test_a_stored_file_may_have_the_id_of_a_later_rule(load_text, version, base, name):
    rules = load_text(f"{{{version}extends: {base}, rules: [{{id: {name}, keep: {{form: a}}}}]}}")
    assert ids(rules)[-2:] == [f"{base}-{name}", name]
    assert len(rules.rules) == len(load_rules(base).rules) + 1
    assert ids(load_text("\n".join(listing(rules)))) == ids(rules)


def test_a_new_file_may_not_have_an_inherited_id(load_text):
    with pytest.raises(RuleError, match=r"duplicate id 'frame'.*rename yours"):
        load_text("{version: 2, extends: en, rules: [{id: frame, keep: {form: frame}}]}")


def test_lists_add_patterns_replace_and_a_disabled_id_is_free(write_rules):
    base = """
        extends: none
        lists: {hues: [red]}
        patterns: {hue: {form: $hues}}
        rules: [{id: a, keep: hue}, {id: b, keep: hue}]
    """
    write_rules(base, "house/base.yaml")
    child = """
        extends: base.yaml
        disable: a
        lists: {hues: [green]}
        patterns: {hue: {lemma: $hues}}
        rules: [{id: a, drop: hue}]
    """
    rules = load_rules(Path(write_rules(child, "house/child.yaml")))
    assert rules.lists == {"hues": ["red", "green"]}
    assert rules.patterns == {"hue": {"lemma": "$hues"}}
    assert [(r.id, r.action, r.level) for r in rules.rules] == [("b", "keep", 1), ("a", "drop", 2)]


def test_values_are_words_as_written(load_text):
    written = "no, on, off, Yes, null, ~, 1.10, 010, 12:30, 2024-01-02, $, $5, $ACME, PRP$"
    *_, rule = load_text(f"rules: [{{id: a, keep: {{form: [{written}]}}}}]").rules
    assert rule.pattern == {"form": written.split(", ")}


def test_together_has_a_short_form(load_text):
    *_, rule = load_text("rules: [{id: a, together: {deprel: [conj, cc]}}]").rules
    assert (rule.pattern, rule.partner) == ({"deprel": "conj"}, {"deprel": "cc"})


def test_aliases_and_empty_sections_are_read(load_text):
    rules = load_text("""
        ---
        extends: none
        disable:
        lists:
        rules:
          - {id: a, keep: &adjective {upos: ADJ}}
          - {id: b, keep: {child: *adjective}, cost: 0.5}
    """)
    assert (rules.rules[1].pattern, rules.rules[1].cost) == ({"child": {"upos": "ADJ"}}, 0.5)


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + COLOURS.encode(),
        COLOURS.encode("utf-16"),
        COLOURS.encode("cp1252"),
        COLOURS.replace("\n", "\r\n").encode(),
        COLOURS.replace("\n", "\r").encode(),
        COLOURS.encode() + b"\x1a",
        COLOURS.replace(" ", "\u00a0").encode(),
        f"```yaml\n{COLOURS}```\n".encode(),
    ],
)
def test_a_file_is_the_same_however_it_was_saved(load_text, data):
    clean = load_text(COLOURS)
    Path("my.yaml").write_bytes(data)
    assert load_rules("my.yaml") == clean


def test_a_bundled_name_is_not_shadowed_by_a_file(write_rules):
    write_rules(COLOURS, "en")
    assert "negation" in ids(load_rules("en"))
    assert ids(load_rules("./en")) == ["colours"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("en-new", "there is no rule file 'en-new'; did you mean 'en-news'?"),
        ("en.yaml", "did you mean 'en'?"),
        ("mi.yaml", "did you mean 'my.yaml'?"),
        ("x" * 5000, "the bundled ones are en, en-headline"),
        (os.curdir, "it is a folder"),
    ],
)
def test_a_source_that_is_no_file(write_rules, source, message):
    write_rules(COLOURS)
    with pytest.raises(RuleError) as caught:
        load_rules(source)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"#" * (MAX_BYTES + 1), "too large"), (b"PK\3\4", "zip"), (b"a\0\0\0\1\2", "binary")],
    ids=["large", "zip", "binary"],
)
def test_a_file_that_is_not_read(tmp_path, data, message):
    (tmp_path / "my.yaml").write_bytes(data)
    with pytest.raises(RuleError, match=message):
        load_rules(tmp_path / "my.yaml")


def test_circular_extends_names_the_circle(write_rules):
    write_rules("version: 1\nextends: b.yaml", "a.yaml")
    write_rules("\n# back again\nextends: ./a.yaml", "b.yaml")
    with pytest.raises(RuleError, match=r"b.yaml, line 2: circular .* a.yaml -> b.yaml -> a.yaml"):
        load_rules("a.yaml")


def test_a_chain_of_files_has_a_limit(write_rules):
    for number in range(MAX_FILES + 1):
        write_rules(f"extends: {number + 1}.yaml", f"{number}.yaml")
    with pytest.raises(RuleError, match=f"more than {MAX_FILES} files"):
        load_rules("0.yaml")


def test_a_mistake_in_a_parent_names_the_parent(write_rules):
    write_rules("rules:\n  - {id: a, keep: {upos: NUON}}", "base.yaml")
    with pytest.raises(RuleError, match=r"^base.yaml, line 2: .*did you mean 'NOUN'"):
        load_rules(write_rules("extends: base.yaml"))
