"""The examples in the README and the docs run as written."""

import re
import shlex

import pytest
from click.testing import CliRunner

from tetradlab.commands.main import main
from tetradlab.experiments.settings import Settings
from tetradlab.paths import APP_ROOT
from tetradlab.sharing.model_files import from_model_file

PAGES = {path.name: path for path in (*APP_ROOT.glob("*.md"), *(APP_ROOT / "docs").glob("*.md"))}


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[name].read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("name", [name for name in sorted(PAGES) if blocks(name, "python")])
def test_python_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks(name, "python")), names)
    assert "tl" in names


def test_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in blocks("command.md", "console")[0].splitlines():
        result = CliRunner().invoke(main, shlex.split(line)[1:])
        assert result.exit_code == 0, f"{line}: {result.stderr}"


def test_the_model_file_example():
    assert from_model_file(blocks("formats.md", "json")[0].encode()).model.edges == (("F", "a"),)


def test_documented_defaults():
    rows = dict(
        re.findall(
            r"^\| `(\w+)` \| `?([\w.]+)`? \|", PAGES["methods.md"].read_text(encoding="utf-8"), re.MULTILINE
        )
    )
    documented = {
        name: Settings.describe(name).parse(name, text)
        for name, text in rows.items()
        if name in Settings.options()
    }
    assert len(documented) > 10 and Settings(**documented) == Settings()


@pytest.mark.parametrize("name", sorted(PAGES))
def test_links_lead_somewhere(name):
    targets = re.findall(r"\]\(([^)#:]+)[#)]", PAGES[name].read_text(encoding="utf-8"))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []
