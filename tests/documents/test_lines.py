import pytest

from gst.documents.text.context import read_lines
from gst.documents.text.lines import read_line


@pytest.mark.parametrize(
    "prefix",
    [
        *("", "  ", "\t", "> ", "> > ", "- ", "  * ", "• ", "— ", "-", "## ", "[00:12] "),
        *("1. ", "12) ", "(3) ", "2.1. ", "b) ", "iv. ", "[4] ", "- [ ] ", "1. [x] ", "☐ "),
        *("NORA: ", "Q: ", "Speaker 2: ", "Dr. Patel: ", "- NORA (off): ", "[Nora] "),
        *("Maria de la Vega: ", "Okoro, Ben (Finance): ", "Speaker 1 (00:14): ", "bob: ", "due:: "),
        *("[00:00.000 --> 00:04.200]  ", "(01:15) ", "0:15 ", "12/03/2024, 10:15 - Hana: "),
        *("10:14 <carol> ", "[10:14] <carol> ", "<00:12> ", "李明: ", "maria lopez: "),
        *("JOHN - ", "MARY ANN – ", "Peter Hall — ", "Q. ", "**Sam:** ", "Alice> "),
    ],
)
def test_what_stands_before_the_prose(prefix):
    line = read_line(f"{prefix}We open the gates at nine \r\n")
    assert line.is_prose
    assert line.source[line.label : line.end] == "We open the gates at nine"


@pytest.mark.parametrize(
    "text",
    [
        "1987. That was the year the mill closed.",
        "3.5 million people live along the coast.",
        "-4 degrees is the forecast for tonight.",
        'Ida Moss said, "The mill is closed," and left the town in 2011.',
        "A. B. Moss wrote the first history of the town.",
        "The guide said: we leave at noon.",
        "OSLO (AP): Ferries stopped running on Monday.",
        "LONDON - Ferries stopped running on Monday.",
        "REM sleep takes up a quarter of the night.",
        "<name> is coming to the old office",
        "#Floods close the coast road",
        "Set retries=2 before you call connect() again.",
        "import duties rose by a fifth last year",
        "for the first time in years, the well is full:",
        "git is the tool that most of the team prefers.",
        "    An indented quotation is prose like any other.",
        "2019.",
        "10:30 is when the first boat leaves",
        "can you check config.yaml before the deploy",
        "Disk usage on web_01 is above 90% again",
        "+1 to moving the standup to the afternoon",
        "Subject to change, the ferry leaves at noon",
        "Dear {name}, your order {{ id }} is at <place>",
    ],
)
def test_prose_that_only_looks_like_something_else(text):
    line = read_line(text)
    assert line.is_prose
    assert line.label == line.margin


@pytest.mark.parametrize(
    "text",
    [
        "    queue.push(job, priority=2, retry=True)",
        "def largest(first, second, third, fourth, fifth, sixth):",
        "const total = price * count + shipping - discount;",
        "total = price * count + shipping - discount",
        "if retries > 3 and not quiet and user is not None:",
        "for (let i = 0; i < rows.length; i++) {",
        "from pathlib import Path, PurePath, PosixPath, WindowsPath",
        "$ make all the targets that you can find",
        "tar -xz the archive into some other folder",
        "SELECT name, age FROM people WHERE age > 30 ORDER BY name",
        '{"name": "a fairly long string of plain English words"}',
        "2024-03-01 09:15:02 ERROR could not reach the primary database after three tries",
        "| Town | People who live there | Year of the count |",
        "Apples and pears   12 boxes   sold on the first day",
        "* * *",
        "<title>A short guide to the new backup tool</title>",
        "MOTD=The old disk will be replaced on Friday",
        'level=info msg="the old disk is nearly full"',
        "on_failure: send a short message to the night team",
        "drwxr-xr-x 2 pat staff 64 Mar 3 09:14 plans for the new shed",
        "docs/pump.txt:7:The pump ran for two hours.",
        "a1b2c3d Fix the slow start of the pump",
        "Mar  3 09:14:01 host sshd[12]: Accepted a new key for the user",
        "2024-03-01 09:15:02 Started the nightly backup of the library",
        "ValueError: The list of prices must not be empty",
        "  -r, --rate RATE  the share of the words that are kept",
        '  (use "git add" to update what will be committed)',
        "Subject: Plans for the move to the new office",
        "Feeding the bees in a cold spring . . . . . 21",
        "# add up all the prices in the list",
        "id,name,comment from the first user,score",
        "see src/pump.py src/tank.py and max_rate",
        "{{% alert title='Read this first' %}}",
        "12 40 77 31 90 15 62",
        "README:12:The tool copies all the files.",
        "├── notes for the long trip to the coast",
        "error: could not find the package in the index",
        'Exception in thread "main" The cache could not be opened',
        "web_1  | Starting the server on the usual port",
        "I0304 10:12:00.123 main.go:12] Started the worker in the pool",
        "Greeting = Please read the rules before you start.",
        "Format: Layer, Start, End, Style, Name, Text",
        "msg = the old disk is nearly full now.",
        "APP NAME=The new shop for old books",
        "FAILED tests/test_a.py::test_old - the file was not found",
        "Chapter 2: Feeding the bees in a cold spring 21",
        "Introduction to the art of keeping bees...3",
        "[ar:The Old Band of the North]",
        "REM Copy all the old photos to the drive.",
        ":: Remove the old files from the folder.",
        "(* Add up all the prices in the list. *)",
        "x = 1  # add up all the prices in the list.",
        "Welcome Message = Please read the rules before you start.",
        "root 12 0.0 0.1 1677 115 ? Ss 09:14 0:02 run the old job",
        "Your branch is up to date with 'origin/main'.",
        'no changes added to commit (use "git add")',
        "09:14:01.123 [main] INFO Started the nightly backup.",
        "[Tue Mar 04 10:12:00 2025] [error] The file was not found.",
        "Sam Reed — Today at 10:15 AM",
        ":Author: The people of the harbour office",
        ":param path: The path of the old file.",
        "On Tue, 4 Mar 2025 at 10:12, Lee Fox wrote:",
        '\x1b[32m[3] A. Moss and R. Sen, "A simple way to parse," in Urban Notes, 2011.\x1b[0m',
        "Moss,\xa0I.\xa0A.\xa0(2004). The slow growth of small towns on the coast. Urban Notes.",
        "not ok 2 - the writer keeps the line ends of the file",
        "Moss, I. A., & Sen, R. (2004). The slow growth of small towns. Urban Notes, 12(3), 45-67.",
        '[3] A. Moss and R. Sen, "A simple way to parse long sentences," in Urban Notes, 2011.',
    ],
)
def test_code_and_tables_are_not_prose(text):
    assert not read_line(text).is_prose


SENTENCE = "The kitchen serves a hot lunch on Monday."


@pytest.mark.parametrize(
    "block",
    [
        f"@@ -4,2 +4,2 @@\n-{SENTENCE}\n+{SENTENCE}\n {SENTENCE}",
        f'def menu(day):\n    """Say what is on.\n\n    {SENTENCE}\n    """\n    return the list',
        "Scenario: A guest has lunch\n  Given the kitchen is open\n  Then the guest gets soup",
        f"/*\n{SENTENCE}\n\n{SENTENCE}\n*/",
        f"name: the menu for the week\nsteps:\n  - say: {SENTENCE}",
        f"title: the menu for the week\nnotes: |\n  {SENTENCE}",
        f"From: Dana <dana@example.org>\nOrganization: {SENTENCE}\n and a folded line",
        f"*** 1,2 ****\n! {SENTENCE}\n  {SENTENCE}\n--- 1,2 ----\n! {SENTENCE}",
        f"commit 9fceb02d\nAuthor: Ann Lee\n\n    {SENTENCE}",
        "HTTP/1.1 404 Not Found\nServer: the old proxy in the cellar",
        f"-- {SENTENCE}\nSELECT dish FROM menu WHERE day = 1;",
        f"description: {SENTENCE}\nowner: the cooks on the second floor",
        "id,comment,score\n1,The room was clean and quiet all through the night,5",
        "Name    Role    Start\nAnn Lee     leads the small team of cooks and bakers  March",
        f"-{SENTENCE}\n+{SENTENCE}",
        f'help = """\n{SENTENCE}\n"""',
        "from: Dana Holt\nsubject: Plans for the move to the new office",
        "@echo off\nREM copy all the old photos to the drive.",
        f"' {SENTENCE}\ntotal = 0",
        f"<#\n{SENTENCE}\n#>",
        f"BEGIN:VEVENT\nSUMMARY:{SENTENCE}\nEND:VEVENT",
        f".. code-block:: text\n\n   {SENTENCE}",
        "Best regards,\n\nDana Holt\nHead of Research at Acme Ltd.\n14 Mill Lane, Leeds",
        "-- \nDana Holt\nHead of Research and Development",
        "$ ls\nnotes for the new shed\nPlans for May",
        "SELECT name FROM people\nWHERE the age is over thirty and the town is Hull",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_even_a_sentence_is_not_prose_in_a_block_of_code(block, gap):
    lines = list(read_lines(f"{SENTENCE}\n{block}{gap}{SENTENCE}".splitlines(keepends=True)))
    assert [number for number, line in enumerate(lines) if line.is_prose] == [0, len(lines) - 1]


def test_a_table_of_contents_needs_no_leaders():
    text = f"Contents\n\n1. Finding a good spot 3\nPreface to the new edition vii\n\n{SENTENCE}"
    assert [line.text for line in read_lines(text.splitlines()) if line.is_prose] == [
        "Contents",
        SENTENCE,
    ]


def test_a_diff_stays_where_each_line_has_its_own_answer(document):
    text = f"-{SENTENCE}\n@@ -1 +1 @@\n-{SENTENCE}\n\n {SENTENCE}\n{SENTENCE}\n-{SENTENCE}\n"
    fixed = [passage.verbatim for passage in document("text", text, lines=True).passages]
    assert fixed == [False, True, True, True, False, False]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("JOHN - Are they here?\nANN - The parts came.", ["JOHN - ", "ANN - "]),
        ('OSLO - The mayor said: "Now we wait."\nROME - The parts came.', ["", ""]),
        ("<ann> we open at nine\n<q> we open at nine </q>", ["<ann> ", ""]),
    ],
)
def test_a_name_without_a_colon_is_a_speaker_only_before_speech(text, labels):
    assert [line.source[: line.label] for line in read_lines(text.splitlines())] == labels


def test_a_scenario_in_sentences_is_prose():
    lines = read_lines(["Scenario: A guest has lunch\n", "When he comes, the kitchen is shut.\n"])
    assert all(line.is_prose for line in lines)


def test_a_chat_is_no_list_of_settings():
    lines = read_lines(["bob: are you coming tonight\n", "ann: ok\n", "bob: see you there\n"])
    assert all(line.is_prose for line in lines)


def test_a_comment_that_is_never_closed_takes_nothing_along():
    assert [line.is_prose for line in read_lines(["/*\n", "\n", SENTENCE])] == [False, False, True]
