import json

import pytest

from knngui.cli import main


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command line on tables given by their names' stems. It returns what was printed."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, **tables):
        for stem, text in tables.items():
            (tmp_path / f"{stem}.csv").write_text(text, encoding="utf-8")
        assert main(line.split()) == status
        printed = capsys.readouterr()
        if status:
            return printed.err
        return json.loads(printed.out) if "--json" in line else printed.out

    return run
