import pytest

from gst import Compressor


@pytest.mark.parametrize(
    "span",
    [
        *("{product}", "{{ user.name }}", "${date}", "{0}", "$HOME", "%s", "%(shop)s", "%NAME%"),
        *("<name>", "<a></a>", "[CITY]", "[insert name]", "@ann.lee", "<@U12>", "[00:12:31]"),
        *("(01:15)", "[[Old Mill]]", "[due:: May]", "📅 2025-03-04", "#4521", "u/hiker42"),
        *(
            "@org/team-a",
            "[/INST]",
            '[gallery ids="1,2"]',
            "<|im_end|>",
            "[Company Name]",
            "00:12:31",
        ),
        *("$1", "%1", "%@", "%ld", "%%city%%", "*|CITY|*", "<%= city %>", "$(CITY)", "{ city }"),
        *("{the user's city}", "[first_name]", "(Smith 2004)", "(Lee et al., 2010a; Fox 2011)"),
        "{count, plural, one {# guest} other {# guests}}",
    ],
)
def test_what_marks_a_place_is_held(document, span):
    text = f"We wrote to {span} about it."
    assert document("text", text).kept == [span]
    assert document("csv", f"text\n{text}", field="text").kept == [span]


@pytest.mark.parametrize(
    "text",
    [
        'The firm issued the following statement: "We are very sorry."',
        "It rose 5%so far to $40.",
        "If a < b or c > d, mail a@b.org.",
        "It cost $1 million (March 2004), or $2.50 a head.",
    ],
)
def test_ordinary_signs_are_not(document, text):
    assert document("text", text).kept == []


@pytest.mark.parametrize(
    ("source", "text", "cut", "expected"),
    [
        ("<rule>Be very brief.</rule>", "Be very brief.", "very ", "<rule>Be brief.</rule>"),
        ("<q>Be very brief.</q> Go.", "Be very brief. Go.", "very ", "<q>Be brief.</q> Go."),
        (
            "We left early.\\nNo boats ran.",
            "We left early. No boats ran.",
            " early",
            "We left.\\nNo boats ran.",
        ),
        ("We don&#39;t go far.&nbsp;", "We don't go far.\xa0", " far", "We don&#39;t go.&nbsp;"),
        (
            "We left early<br>no boats ran",
            "We left early no boats ran",
            " early",
            "We left<br>no boats ran",
        ),
    ],
)
def test_tags_and_entities_stand_outside_the_prose(document, source, text, cut, expected):
    page = document("text", source)
    assert (page.texts, page.cut(cut)) == ([text], expected)


@pytest.mark.parametrize(
    "wording",
    [
        'Include the following statement: "I am the sole owner. I say so in good faith.',
        "carry this notice in bold: “Keep well away from small children.",
        'type exactly: "yes, I want to delete all of these files for good',
    ],
)
@pytest.mark.parametrize("ending", ["", '" Then wait.'])
def test_words_that_the_reader_must_repeat_are_held(document, wording, ending):
    assert document("text", f"Now {wording}{ending}").kept == [wording]


def test_a_small_element_stays_and_a_tag_may_part_sentences(document):
    page = document("text", "We saw <b>two old</b> boats<p>They sank")
    assert page.kept == ["two old"]
    assert page.passages[0].starts == (len("We saw two old boats"),)


def test_a_tag_counts_against_its_own_sentence():
    first, second = "We saw the very old ferry.", "It <span class='wide'>left</span> the island."
    result = Compressor(reranker="none")(f"{first} {second}", max_chars=30, scope="sentence")
    assert result.compression.startswith(first)
    assert not result.within_budget


def test_a_tag_at_the_end_of_inline_code_keeps_its_space(document):
    assert document("text", "See `the guide <install>` now.").kept == ["<install>"]


def test_tags_count_as_characters():
    text = "<note>The old ferry left the small island on Monday with a cargo of sheep.</note> "
    result = Compressor(reranker="none", lines=True)(text + "Go.", max_chars=60)
    assert result.within_budget
    assert len(result.compression) <= 60


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("It came 📦 The lid broke", ["📦"]),
        ("It came. 📦 The lid broke", []),
        ("Use http.Client", ["p.C"]),
    ],
)
def test_what_may_be_all_that_parts_two_sentences_is_held(document, text, kept):
    assert document("text", text).kept == kept


def test_a_short_line_without_a_stop_is_a_heading(document):
    text = "Harbour news\n\nIt rains.\n- boots\nBring these:\nANA: hello\n\n2. Tides\n\n# Notes\n"
    headings = [block.source for block in document("text", text).blocks if block.is_heading]
    assert headings == ["Harbour news\n", "2. Tides\n", "# Notes\n"]
    whole = document("text", text, scope="document").passages
    assert [passage.text for passage in whole if passage.is_heading] == ["Harbour news", "Tides"]


def test_inline_code_after_a_colon_keeps_both_its_marks():
    text = "See :ref:`the long guide` for all the small details."
    result = Compressor(reranker="none", overflow="force")(text, max_words=5)
    assert result.compression == "See :ref:`the long guide`."
