"""The manual is true: its examples run, its options and links exist, and its reference is current.

A page's blocks run in order, in a scratch folder that holds a copy of corpora/ and rules/.

console  Each "$ command" runs. Output shown below it must match, with "..." for any text.
         A command may fail only if the page shows what it prints.
python   Runs, as a doctest if it has ">>>". A page's blocks share their variables.
yaml     Is saved first, if its first line is "# name.yaml".
sh       Cannot run here (installs, downloads, long training), so only its options are checked.
"""

import doctest
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import click
import pytest

from gst.cli.main import PIPE_CLOSED, main

ROOT = Path(__file__).parent.parent
PAGES = sorted(
    page
    for pattern in ("README.md", "docs/*.md", "corpora/**/README.md", "gst/models/*/*.md")
    for page in ROOT.glob(pattern)
)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))

BLOCK = re.compile(r"^( *)(`{3,})(\w*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(
    r"^\$ (.*<<-? ?['\"]?(\w+).*\n(?:.*\n)*?\2|(?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE
)
GST_CALL = re.compile(r"(?:^|[|;&] )\s*(?:\w+=\S+ )*(?:bin/|python -m )?gst (.*)", re.MULTILINE)
NEEDS_SHELL = re.compile(r"[|<>;&*?$`~\\\n]")


def blocks(page):
    text = page.read_text("utf-8")
    for found in BLOCK.finditer(text):
        yield found[3], textwrap.dedent(found[4]), text.count("\n", 0, found.start(4))


def matches(expected, printed):
    def tidy(text):
        return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")

    parts = re.split(r"\n?^\.\.\.$\n?|\.\.\.", tidy(expected), flags=re.MULTILINE)
    return bool(re.fullmatch(".*".join(map(re.escape, parts)), tidy(printed), re.DOTALL))


@pytest.fixture
def run_command(tmp_path, monkeypatch, run_gst):
    for folder in ("corpora", "rules"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    # These stand in for the clone's bin/gst, which would install a second copy.
    (tmp_path / "bin").mkdir()
    for name, arguments in (("gst", "-m gst"), ("python", "")):
        script = tmp_path / "bin" / name
        script.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {arguments} "$@"\n')
        script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)

    def run(command):
        if command.startswith(("gst ", "bin/gst ")) and not NEEDS_SHELL.search(command):
            result = run_gst(*shlex.split(command, comments=True)[1:])  # saves loading the models
            return result.exit_code, result.stdout, result.stderr
        shell = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(shell, input="", capture_output=True, encoding="utf-8", timeout=300)
        return done.returncode, done.stdout, done.stderr

    return run


def check_console(block, run_command):
    assert block.startswith("$ "), f"a console block starts with a command:\n{block}"
    for command, _, expected in COMMAND.findall(block):
        status, stdout, stderr = run_command(command)
        report = f"$ {command}\n{stdout}{stderr}[exit {status}]\nThe page shows:\n{expected}"
        assert "Traceback" not in stderr, report
        if not expected.strip(".\n "):
            assert status in (0, PIPE_CLOSED), report
        else:
            views = [stdout + stderr, stderr + stdout] + [stdout] * (status in (0, PIPE_CLOSED))
            assert any(matches(expected, view) for view in views), report


def check_python(block, variables, page, line):
    if ">>>" not in block:
        exec(compile("\n" * line + block, str(page), "exec"), variables)
        return
    examples = doctest.DocTestParser().get_examples(block)
    test, report = doctest.DocTest(examples, variables, page.name, str(page), line, block), []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
    variables.update(test.globs)


def check_options(script):
    """Parse each gst command in a script, without running it."""
    for line in GST_CALL.findall(script.replace("\\\n", " ")):
        arguments = shlex.split(re.split(r" (?:\||\d?>|<|&)|; ", line)[0], comments=True)
        context = click.Context(main, info_name="gst", **main.context_settings)
        while isinstance(context.command, click.Group) and arguments and arguments[0][0] != "-":
            name = arguments.pop(0)
            command = context.command.get_command(context, name)
            assert command, f"gst {line}: no command {name!r}"
            context = click.Context(command, context, name)
        try:
            _, left_over, _ = context.command.make_parser(context).parse_args(arguments)
        except click.UsageError as error:
            raise AssertionError(f"gst {line}: {error.format_message()}") from error
        assert not left_over, f"gst {line}: too many arguments"
        if re.search(r"\| *gst ", line):
            check_options(line.split("|", 1)[1])


@each_page
def test_the_examples_do_what_the_page_says(page, run_command):
    variables = {"__name__": "__main__"}
    for language, block, line in blocks(page):
        if language == "console":
            check_console(block, run_command)
        elif language == "python":
            check_python(block, variables, page, line)
        elif language == "yaml" and (name := re.match(r"# ([\w.-]+\.yaml)\n", block)):
            Path(name[1]).write_text(block, "utf-8")
        elif language == "sh":
            check_options(block)
            for script in re.findall(r"(?<![\w/])bin/[\w.-]+", block):
                assert (ROOT / script).exists(), f"there is no {script}"
        else:
            assert language not in ("bash", "shell", "py", "pycon"), "this block is not checked"


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), f"there is no {path}"
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


@pytest.fixture(scope="module")
def cli_docs():
    return runpy.run_path(str(ROOT / "bin" / "update-cli-docs"))


def test_the_reference_page_is_the_real_help(cli_docs):
    page = cli_docs["PAGE"].read_text("utf-8")
    assert page == cli_docs["reference"](), "run: .venv/bin/python bin/update-cli-docs"


def test_every_commands_help_has_examples_with_real_options(cli_docs):
    for context in cli_docs["contexts"]():
        _, _, examples = context.get_help().partition("Examples:\n")
        examples = examples.split("\n\n")[0]
        assert context.command_path in examples, f"{context.command_path} has no example"
        check_options(examples)


@pytest.mark.parametrize(
    "block",
    [
        "$ echo one\ntwo\n",
        "$ echo one; echo two\none\n",
        "$ echo one; exit 1\n...\n",
        "$ false | cat\n",
        "$ true\n$ gst compress missing.txt\n",
    ],
)
def test_a_wrong_console_example_is_caught(block, run_command):
    with pytest.raises(AssertionError):
        check_console(block, run_command)


@pytest.mark.parametrize(
    "script",
    ["gst shrink a.txt", "cat a | gst train idf - --out x", "gst train idf a \\\n  --rate 1"],
)
def test_a_wrong_sh_example_is_caught(script):
    with pytest.raises(AssertionError, match=r"no command|No such option"):
        check_options(script)


def test_a_wrong_python_example_is_caught():
    with pytest.raises(AssertionError, match="Expected:"):
        check_python(">>> 1 + 1\n3\n", {}, ROOT / "README.md", 0)
