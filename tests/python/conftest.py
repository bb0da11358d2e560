"""Runs the `lemmary` command whose path is in $LEMMARY."""

import json
import os
import subprocess
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent.parent / "fixtures" / "formats"


class Workbench:
    def __init__(self, folder):
        self.folder = folder

    def run(self, *arguments, **options):
        command = [os.path.abspath(os.environ["LEMMARY"]), *map(str, arguments)]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run(command, cwd=self.folder, text=True, check=False, **options)

    def export(self, kind, source, extension, decisions=(), what=None):
        """Builds a project from a fixture or a path, and exports it with the decisions applied."""
        bundle, journal = self.folder / "project.lemmary", self.folder / "journal.jsonl"
        exported = self.folder / f"exported.{extension}"
        events = [
            {"id": f"e{clock}", "author": "editor-a", "clock": clock, "time": "", "decision": decision}
            for clock, decision in enumerate(decisions, 1)
        ]
        lines = [{"lemmary-journal": 1, "project": "test"}, *events]
        journal.write_text("".join(json.dumps(line) + "\n" for line in lines))
        for arguments in [
            ["build", "-o", bundle, "--id", "test", "--lang", "en", f"--{kind}", FIXTURES / source],
            ["export", bundle, what or kind, "-o", exported, "--journal", journal],
        ]:
            done = self.run(*arguments)
            assert done.returncode == 0, done.stderr
        return exported


@pytest.fixture
def workbench(tmp_path):
    return Workbench(tmp_path)


@pytest.fixture
def fixtures():
    return FIXTURES
