"""Runs the examples in the README and the manual. A code block that names no language is a macro."""

import re
import subprocess
import sys
from pathlib import Path

import test_cli

ROOT = Path(__file__).resolve().parents[2]


def blocks(language):
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        for named, text in re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S):
            if named == language:
                yield page.name, text


class Manual(test_cli.PawlTest):
    def test_macros_hold(self):
        macros = list(blocks(""))
        self.assertGreaterEqual(len(macros), 3)
        for page, text in macros:
            with self.subTest(page):
                self.run_macro(text, "--strict", "--overwrite")

    def test_python_reads_the_sample(self):
        self.pawl("run", str(ROOT / "samples" / "pour.macro"), "--set", "count=2000")
        script = dict(blocks("python"))["output.md"]
        done = subprocess.run([sys.executable, "-c", script], cwd=self.folder, capture_output=True, text=True, check=True)
        self.assertIn("floor_force (81, 3) N", done.stdout)
