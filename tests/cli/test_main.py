import pytest
import typer

from cli.main import app
from kg.core.version import VERSION


def options(command, words=()):
    for name, inner in getattr(command, "commands", {}).items():
        yield from options(inner, (*words, name))
    for option in command.params if words else ():
        if option.param_type_name == "option" and not option.multiple:
            yield words, option


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_an_option_that_takes_one_value_is_refused_when_given_twice(command):
    found = list(options(typer.main.get_command(app)))
    assert len(found) > 50 and any(len(words) == 2 for words, _ in found)
    for words, option in found:
        values = [] if option.is_flag else ["1"]
        code, _, stderr = command(*words, option.opts[0], *values, (option.secondary_opts or option.opts)[0], *values)
        assert code == 2 and "is given 2 times" in stderr, (words, option.opts)


def test_the_version(command):
    assert command("--version") == (0, f"byline {VERSION}\n", "")
