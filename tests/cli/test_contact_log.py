"""contacts.csv agrees with statics and with CONTACT_FORCE, and leaves the results as they are."""

import csv
import json
import re
import resource
import subprocess

import numpy as np
from numpy.testing import assert_allclose
from test_cli import PATIENCE, PAWL, PawlTest

# All at rest: two balls on each other on the floor, and a ball and a pushed block on a fixed table.
STATICS = """SET UNITS (m_kg_s)
SET GRAVITY (0, 0, -10)
SET CONTACT (STIFFNESS = 1e6, FRICTION = 0.5, RESTITUTION = 0.1)
CREATE OBJECT (floor, PLANE, 0, 0, 0, 0, 0, 1)
CREATE OBJECT (low, SPHERE, 0, 0, 0.1, 0.1, MASS = 2)
CREATE OBJECT (top[1, 2], SPHERE, 0, 0, 0.3, 0.1, MASS = 1)
CREATE OBJECT (table, CUBOID, 1.5, -0.5, 0.9, 2.5, 0.5, 1.1, FIXED = TRUE)
CREATE OBJECT (block, CUBOID, 2.1, -0.1, 1.1, 2.3, 0.1, 1.2, MASS = 4, FORCE_EXT = (6, 8, 0))
CREATE OBJECT (bead, SPHERE, 1.8, 0, 1.2, 0.1, MASS = 3)
RUN (0.5)
"""

# Enough beads for two threads, with a solid among them, over several runs and legs.
HEAP = """SET UNITS (m_kg_s)
PARAMETER logs = 1
SET GRAVITY (0, 0, -9.81)
SET CONTACT (STIFFNESS = 2e3, ROLLING_FRICTION = 0.1)
CREATE OBJECT (floor, PLANE, 0, 0, 0, 0, 0, 1)
CREATE OBJECT (block, CUBOID, 0.02, 0.02, 0.001, 0.04, 0.04, 0.005)
CREATE CLUSTER (beads, DENSITY = 2000, VELOCITY = (0, 0, -0.5))
FILL CLUSTER (beads, BOX, 0, 0, 0.006, 0.06, 0.06, 0.036, 0.0018, 0.0022, COUNT = 900)
RECORD (energy, ENERGY())
RUN (0.002)
IF logs
  LOG CONTACTS (beads, EVERY = 20)
  LOG CONTACTS (block)
END IF
RUN (0.02, CALM = 0.015)
RUN (0.01)
RESULT (force, CONTACT_FORCE(block))
"""


def vector(row, prefix):
    return np.array([float(row[prefix + axis]) for axis in "xyz"])


def force(row):
    return vector(row, "normal_") * float(row["normal_force"]) + vector(row, "tangential_")


class ContactLog(PawlTest):
    def rows(self):
        with open(self.out / "contacts.csv", newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def last_rows(self):
        rows = self.rows()
        return [row for row in rows if row["cycle"] == rows[-1]["cycle"]]

    def results(self):
        return json.loads((self.out / "summary.json").read_text())["results"]

    def outcome(self, folder, *more):
        folder = self.folder / folder
        fingerprint = re.findall(r"State fingerprint \w+", (folder / "run.log").read_text())[-1]
        return fingerprint, *((folder / name).read_bytes() for name in ["events.csv", *more])

    def test_statics(self):
        self.run_macro(STATICS + "LOG CONTACTS (ALL)\nRUN (0.001)", "--strict")
        found = {(row["subject"], row["other"]): row for row in self.last_rows()}
        expected = {  # the point, the normal's z, the weight, and the friction
            ("floor", "low"): ((0, 0, 0), -1, 30, (0, 0, 0)),
            ("low", "top[1, 2]"): ((0, 0, 0.2), -1, 10, (0, 0, 0)),
            ("table", "bead"): ((1.8, 0, 1.1), -1, 30, (0, 0, 0)),
            ("table", "block"): (None, -1, 40, (6, 8, 0)),
        }
        self.assertEqual(found.keys(), expected.keys())
        for pair, (point, up, weight, friction) in expected.items():
            row = found[pair]
            assert_allclose(vector(row, "normal_"), (0, 0, up), atol=1e-3)
            assert_allclose(force(row), np.add(friction, (0, 0, up * weight)), atol=1e-3)
            assert_allclose(float(row["normal_force"]), weight, rtol=1e-3)
            if point:
                assert_allclose(vector(row, ""), point, atol=1e-4)
                assert_allclose(float(row["overlap"]), weight / 1e6, rtol=1e-3)

    def test_choosing_bodies_and_times(self):
        self.run_macro(STATICS + """TRACK (watched, POSITION.Z(bead))
LOG CONTACTS (low, AND_WITH = floor, START_TIME = 0.51, END_TIME = 0.52, EVERY = 3)
RUN (0.03, STEP = 1e-4)
LOG CONTACTS (block)
RUN (0.001, STEP = 1e-4)
RUN (0.001, STEP = 1e-4)
END LOG
RUN (0.01)
""")
        rows = self.rows()
        low, block = rows[:-21], rows[-21:]
        self.assertEqual({(row["subject"], row["other"], row["normal_z"]) for row in low}, {("low", "floor", "1")})
        self.assertIn(len(low), (33, 34))
        self.assertTrue(all(0.51 <= float(row["time"]) <= 0.52 and int(row["cycle"]) % 3 == 0 for row in low))
        self.assertEqual({row["subject"] for row in block}, {"block"})
        assert_allclose([float(row["time"]) for row in block], np.linspace(0.53, 0.532, 21))

    def test_the_limit(self):
        done = self.run_macro(STATICS + "LOG CONTACTS (ALL, MAX_ROWS = 10)\nRUN (0.01)", "--strict", status=1)
        self.assertEqual(done.stderr.count("as it would pass 10 rows"), 1)
        self.assertEqual(len(self.rows()), 8)
        self.run_macro(STATICS, "--overwrite")
        self.assertFalse((self.out / "contacts.csv").exists())

    def test_refusals(self):
        for text, message in [
            ("LOG CONTACTS (low, AND_WITH = low)", "does not touch itself"),
            ("LOG CONTACTS (low, START_TIME = 2, END_TIME = 1)", "the log starts at time 2"),
            ("WHEN TIME > 1\nLOG CONTACTS (low)\nEND WHEN", "move it above the block"),
        ]:
            self.assertIn(message, self.run_macro(STATICS + text, "--overwrite", status=2).stderr)

    def test_same_bits_without_it_on_two_threads_and_in_a_sweep(self):
        self.run_macro(HEAP, "--threads", "1")
        on_block = [force(row) * (1 if row["subject"] == "block" else -1)
                    for row in self.last_rows() if "block" in (row["subject"], row["other"])]
        self.assertGreater(len(on_block), 2)
        assert_allclose(sum(on_block), self.results()["force"], atol=1e-9)
        self.pawl("run", "model.macro", "--out", "two", "--threads", "2")
        self.pawl("sweep", "model.macro", "--out", "sweep", "--vary", "logs=0,1", "--keep")
        self.assertEqual(self.outcome("sweep/cases/1"), self.outcome("model.out"))
        for other in ["two", "sweep/cases/2"]:
            self.assertTrue(self.outcome(other, "contacts.csv") == self.outcome("model.out", "contacts.csv"), other)

    def test_stops_and_a_full_disk(self):
        self.run_macro(HEAP, "--out", "whole")
        expected = self.outcome("whole", "contacts.csv")
        self.pawl("run", "model.macro", "--max-wall", "0", "--keep-checkpoints", "9", status=4)
        for _ in range(3):
            self.pawl("resume", "model.out", "--max-wall", "0", status=4)
        room = len(expected[-1]) * 3 // 4
        full = subprocess.run([PAWL, "resume", "model.out", "--checkpoint-every", "0"], cwd=self.folder, text=True,
                              capture_output=True, timeout=PATIENCE,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
        self.assertIn('contacts.csv": File too large', full.stderr)
        self.assertEqual(full.returncode, 3)
        self.pawl("resume", "model.out")
        self.assertTrue(self.outcome("model.out", "contacts.csv") == expected)
        self.pawl("resume", "model.out", "--from", str(min((self.out / "checkpoints").iterdir())), "--out", "again")
        self.assertTrue(self.outcome("again", "contacts.csv") == expected)
