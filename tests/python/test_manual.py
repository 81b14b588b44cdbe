"""The manual's worked examples print what its pages show, and its links lead somewhere.

A block that opens with ```LANGUAGE NAME is saved as the file NAME. In a ```console block, each line that starts with
"$ " is run, and the lines below it are its output, in which a line of "..." stands for any number of lines.

With TI_REFRESH_MANUAL=1, the test writes the current output into the pages instead. Read the diff before you commit it.
"""

import difflib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FILE = re.compile(r"^```\w+ (\S+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
CONSOLE = re.compile(r"^```console\n.*?^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
GAP = "..."


def output_of(command):
    script = f'python() {{ "{sys.executable}" -B "$@"; }}\n{command}'
    printed = subprocess.run(["bash", "-c", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=120).stdout
    return [line.rstrip() for line in printed.strip("\n").splitlines()]


def agrees(shown, printed):
    pattern = "".join(r"(?:.*\n)*" if line == GAP else re.escape(line + "\n") for line in shown)
    return re.fullmatch(pattern, "".join(line + "\n" for line in printed)) is not None


def refreshed(shown, printed):
    """The printed lines, with the gaps of the shown ones. A changed line beside a gap becomes the most similar new line."""
    lines = []
    for _, shown_from, shown_to, printed_from, printed_to in difflib.SequenceMatcher(None, shown, printed).get_opcodes():
        old, new = shown[shown_from:shown_to], printed[printed_from:printed_to]
        if GAP in old:
            new = [match for line in old for match in difflib.get_close_matches(line, [GAP, *new], n=1, cutoff=0.3)]
        lines += new
    return lines if agrees(lines, printed) else printed


def with_current_output(command):
    shown, printed = command[2].splitlines(), output_of(command[1])
    lines = shown if agrees(shown, printed) else refreshed(shown, printed)
    return "\n".join([f"$ {command[1]}", *lines, ""])


@pytest.mark.parametrize("page", [page for page in PAGES if CONSOLE.search(page.read_text())], ids=lambda page: page.name)
def test_the_examples_print_what_the_page_shows(page, programs, monkeypatch):
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "app/python"))
    for folder in ("core", "resources"):
        Path(folder).symlink_to(ROOT / folder)
    text = page.read_text()
    for name, content in FILE.findall(text):
        Path(name).write_text(content)

    current = CONSOLE.sub(lambda block: COMMAND.sub(with_current_output, block[0]), text)
    if os.environ.get("TI_REFRESH_MANUAL"):
        page.write_text(current)
    else:
        assert text == current, "run this test with TI_REFRESH_MANUAL=1 to update the page"


def anchors_of(page):
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
