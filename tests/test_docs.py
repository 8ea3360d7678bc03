import re
from pathlib import Path

import typer

from cli.main import SECTIONS, app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = typer.main.get_command(app).commands


def test_every_command_is_listed_documented_and_has_an_example():
    assert sorted(name for names in SECTIONS.values() for name in names) == sorted(COMMANDS)
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in COMMANDS if not re.search(rf"(byline |`){name}\b", text)] == []
    assert [name for name, command in COMMANDS.items() if name != "db" and f"byline {name}" not in command.help] == []


def test_links_lead_to_files():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_architecture_page_has_every_package():
    text = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    folders = [path.parent.relative_to(ROOT).as_posix() for path in ROOT.glob("kg/*/__init__.py")]
    assert len(folders) > 10 and [folder for folder in folders if f"`{folder}/`" not in text] == []
