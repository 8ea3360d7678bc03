"""The library names causes. Each interface words its own advice, by code."""

import ast
import re
from pathlib import Path

import byline.advice
import cli.advice
from cli.main import SECTIONS

ROOT = Path(__file__).parent.parent
COMMANDS = "|".join(name for names in SECTIONS.values() for name in names)
NAMES_ONE = re.compile(rf"\bbyline (?:{COMMANDS})\b|(?<![\w-])--[a-z][a-z-]+(?![\w=-])|\bgraph\.\w+\(")


def texts(path):
    """Every string in a module but its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant) and id(node) not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str)]


TEXTS = [(path.name, text) for path in (ROOT / "kg").rglob("*.py") for text in texts(path)]


def test_no_message_of_the_library_names_a_command_or_an_option():
    assert all(map(NAMES_ONE.search, ["Run `byline resolve`.", "Give --out a name", "Call graph.add()."]))
    # A text without a space is an argument for Java.
    found = [(file, text) for file, text in TEXTS if " " in text.strip() and NAMES_ONE.search(text)]
    assert found == []


def test_both_interfaces_advise_on_the_same_codes_which_exist_and_are_documented():
    assert cli.advice.ADVICE.keys() == byline.advice.ADVICE.keys()
    assert cli.advice.ADVICE.keys() <= {text for _, text in TEXTS}
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert [code for code in cli.advice.ADVICE if f"`{code}`" not in manual] == []
