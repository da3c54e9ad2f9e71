"""Stops, kills and full disks lose nothing."""

import json
import random
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import h5py
from numpy.testing import assert_array_equal
from test_cli import ENDLESS, PATIENCE, PAWL, PawlTest

TESTS = Path(__file__).resolve().parents[1]

# Loops, a procedure, a subsystem, a table, a control system that edits the model, and both methods.
BUSY = """SET UNITS (m_kg_s)
PARAMETER rounds = 3
INCLUDE ("part.inc")
SET GRAVITY (0, 0, -9.81)
CREATE OBJECT (floor, PLANE, 0, 0, 0, 0, 0, 1)
CREATE CURVE (gust, SPLINE, FILENAME = "gust.csv", OUTSIDE = REPEAT)
CREATE CURVE (rumble, NOISE, 0.2, 30)
RECORD (energy, ENERGY())
RECORD (impulse, INTEGRAL(gust, 0, TIME))
SET CONTACT (STIFFNESS = 1e7)
FOR k = 1 TO rounds
  CALL bounce(rig[k], k)
  CREATE CURVE (later[k], LINEAR, FILENAME = "later.csv", OUTSIDE = FLAT)
  RESULT (total[k], MAX_OF(rig[k].height) + INTEGRAL(later[k], 0, 0.5) + RANDOM(0, 1))
END FOR
"""
PART = """PROCEDURE bounce(name, x)
  BEGIN SUBSYSTEM name
    CREATE OBJECT (ball, SPHERE, x, 0, 0.06, 0.05, VELOCITY = (0, RANDOM(0, 1), 0))
    CREATE FORCE (wind, ball, x, 0, 0.06, FORCE = (gust(TIME) + rumble(TIME), SIN(TIME), 0))
    WHEN POSITION.Z(ball) < 0.055
      SET VALUE (MASS(ball) = 1.01 * MASS(ball))
    END WHEN
    TRACK (height, POSITION.Z(ball))
    RUN (0.1 + POSITION.Z(ball) / 1[m/s], RECORD_EVERY = 0.002, UNTIL = POSITION.Z(ball) < 0.0501, HELD_FOR = 0.02)
    RUN (0.02, STEP = 1e-5, RECORD_EVERY = 0.002)
  END SUBSYSTEM
END PROCEDURE
"""


class Resume(PawlTest):
    def setUp(self):
        super().setUp()
        self.write(BUSY)
        self.inputs = {"part.inc": PART, "gust.csv": "0,0\n0.1,1\n0.2,0\n", "later.csv": "0,0\n1,2\n"}
        for name, text in self.inputs.items():
            (self.folder / name).write_text(text)

    def outcome(self, folder):
        folder = self.folder / folder
        fingerprint = re.findall(r"State fingerprint \w+", (folder / "run.log").read_text())[-1]
        return fingerprint, *((folder / name).read_bytes() for name in ["summary.json", "events.csv", "results.h5"])

    def whole(self):
        self.pawl("run", "model.macro", "--out", "whole")
        return self.outcome("whole")

    def spawn(self, *arguments, **options):
        job = subprocess.Popen([PAWL, *arguments], cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options)
        self.addCleanup(job.stderr.close)
        self.addCleanup(job.kill)
        return job

    def go_on(self):
        """The command that goes on with model.out, however early it was cut short."""
        begun = (self.out / "inputs").exists()
        return ["resume", "model.out"] if begun else ["run", "model.macro", "--overwrite"]

    def check_samples(self, expected):
        if not (self.out / "results.h5").exists():
            return
        with h5py.File(self.out / "results.h5") as file:
            samples = file["series/energy"][()]
        assert_array_equal(samples, expected[: len(samples)])

    def energies(self):
        with h5py.File(self.folder / "whole/results.h5") as file:
            return file["series/energy"][()]

    def test_stops_everywhere_with_the_inputs_gone(self):
        expected = self.whole()
        self.pawl("run", "model.macro", "--max-wall", "0", status=4)
        self.assertEqual(json.loads((self.out / "summary.json").read_text())["status"], "stopped")
        for name in ["model.macro", *self.inputs]:
            (self.folder / name).unlink()
        moved = self.out.rename(self.folder / "moved")
        draw = random.Random(1)
        for _ in range(25):
            job = self.spawn("resume", "moved", "--max-wall", str(draw.choice([0, 0.03])))
            if job.wait(PATIENCE) != 4:
                break
        self.pawl("resume", "moved")
        self.assertEqual(self.outcome("moved"), expected)
        self.assertFalse((moved / "checkpoint.h5").exists())
        self.assertIn("finished already", self.pawl("resume", "moved").stderr)

    def test_hundreds_of_kills(self):
        expected, energies = self.whole(), self.energies()
        draw, kills, patience = random.Random(2), 0, 0.1
        while kills < 250:
            job = self.spawn(*self.go_on(), "--checkpoint-every", "0.01")
            try:
                self.assertEqual(job.wait(draw.uniform(0, patience)), 0, job.stderr.read())
                self.assertEqual(self.outcome("model.out"), expected)
                self.out.rename(self.folder / f"done{kills}_{draw.random()}")
                patience /= 1.2
            except subprocess.TimeoutExpired:
                job.kill()
                job.wait()
                kills, patience = kills + 1, patience * 1.01
                self.check_samples(energies)
        self.pawl(*self.go_on())
        self.assertEqual(self.outcome("model.out"), expected)

    def test_full_disk(self):
        expected, energies = self.whole(), self.energies()
        self.pawl("run", "model.macro", "--max-wall", "0", status=4)
        room, draw = (self.out / "checkpoint.h5").stat().st_size, random.Random(3)
        for _ in range(25):
            limit = int(room ** draw.uniform(0.3, 0.99))
            job = self.spawn("resume", "model.out", "--checkpoint-every", "0",
                             preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
            self.assertIn("free some space", job.stderr.read())
            self.assertEqual(job.wait(PATIENCE), 3)
            self.check_samples(energies)
        self.pawl("resume", "model.out")
        self.assertEqual(self.outcome("model.out"), expected)

    def test_starting_from_an_earlier_checkpoint(self):
        expected = self.whole()
        self.pawl("run", "model.macro", "--max-wall", "0", "--keep-checkpoints", "2", status=4)
        for _ in range(3):
            self.pawl("resume", "model.out", "--max-wall", "0", status=4)
        self.pawl("resume", "model.out")
        self.assertEqual(sorted(file.name for file in (self.out / "checkpoints").iterdir()), ["3.h5", "4.h5"])
        self.pawl("resume", "model.out", "--from", "model.out/checkpoints/3.h5", "--out", "again")
        self.assertEqual(self.outcome("again"), expected)

    def test_damage_is_refused_and_nothing_is_touched(self):
        self.pawl("run", "model.macro", "--max-wall", "0", status=4)
        file = self.out / "checkpoint.h5"
        good, summary = file.read_bytes(), (self.out / "summary.json").read_bytes()
        at = good.index(b"SET GRAVITY")
        for bad in [good[: len(good) // 2], b"", good[:at] + b"X" + good[at + 1 :]]:
            file.write_bytes(bad)
            self.assertIn("is damaged", self.pawl("resume", "model.out", status=2).stderr)
        file.write_bytes(good)
        with h5py.File(file, "r+") as fields:
            self.assertEqual(fields["checkpoint/model.gravity"][2], -9.81)
            fields.attrs["format_version"] = 99
        self.assertIn("use a later pawl", self.pawl("resume", "model.out", status=2).stderr)
        file.write_bytes(good)
        next(self.out.glob("inputs/*_model.macro")).write_text(BUSY.replace("9.81", "9.82"))
        self.assertIn("have been edited", self.pawl("resume", "model.out", status=2).stderr)
        self.assertEqual((self.out / "summary.json").read_bytes(), summary)
        self.assertIn("holds no run", self.pawl("resume", ".", status=2).stderr)

    def test_signals_and_a_second_process(self):
        self.write(ENDLESS)
        for how in [signal.SIGTERM, signal.SIGINT, signal.SIGUSR1]:
            job = self.spawn("run", "model.macro", "--out", how.name)
            while not (self.folder / how.name / "results.h5").exists():
                self.assertIsNone(job.poll())
                time.sleep(0.01)
            self.assertIn("another pawl", self.pawl("resume", how.name, status=2).stderr)
            job.send_signal(how)
            self.assertIn(f"stopped by {how.name}", job.stderr.read())
            self.assertEqual(job.wait(PATIENCE), 4)
            self.assertIn("wall time", self.pawl("resume", how.name, "--max-wall", "0.05", status=4).stderr)

    def test_every_test_macro_resumes(self):
        """They cover each element and method; the slow ones add nothing to that."""
        slow = ("overlap_", "heavy_", "changes_in_a_run", "control_systems")
        macros = [macro for macro in sorted(TESTS.glob("*/macros/*.macro")) if not macro.name.startswith(slow)]
        self.assertGreater(len(macros), 40)
        for macro in macros:
            with self.subTest(macro.name):
                self.pawl("run", str(macro), "--out", "whole", "--overwrite")
                words = ["run", str(macro), "--out", "broken", "--overwrite"]
                for wall in ["0", "0", "0.03", "0"]:
                    self.assertIn(self.spawn(*words, "--max-wall", wall).wait(PATIENCE), [0, 4])
                    words = ["resume", "broken"]
                self.pawl(*words)
                self.assertEqual(self.outcome("broken"), self.outcome("whole"))
