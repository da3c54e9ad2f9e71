"""Drives the program that the environment variable PAWL names, and reads its results as a user would."""

import json
import os
import pty
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import h5py
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

PAWL = os.path.abspath(os.environ["PAWL"])
PATIENCE = 120  # seconds; only a hang takes this long

THROW = """SET UNITS (m_kg_s)
SET GRAVITY (0, -10, 0)
CREATE OBJECT (ball, SPHERE, 0, 0, 0, 0.1, VELOCITY = (1, 5, 0))
RECORD (Place, POSITION(ball))
"""
ENDLESS = THROW + "RUN (1e5, STEP = 1e-7, RECORD_EVERY = 0.01)\n"


def parabola(t):
    return np.column_stack([t, 5 * t - 5 * t**2, 0 * t])


class PawlTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.out = self.folder / "model.out"

    def write(self, macro):
        (self.folder / "model.macro").write_text(macro, encoding="utf-8")

    def pawl(self, *arguments, status=0):
        done = subprocess.run([PAWL, *arguments], cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def run_macro(self, macro, *options, status=0):
        self.write(macro)
        return self.pawl("run", "model.macro", *options, status=status)

    def start(self, macro, stderr=subprocess.DEVNULL):
        self.write(macro)
        process = subprocess.Popen([PAWL, "run", "model.macro"], cwd=self.folder, stderr=stderr)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def await_samples(self, process):
        deadline = time.monotonic() + PATIENCE
        while not ((self.out / "results.h5").exists() and len(self.series()["time"]) > 2):
            self.assertIsNone(process.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def summary(self):
        return json.loads((self.out / "summary.json").read_text())

    def series(self):
        with h5py.File(self.out / "results.h5") as file:
            return {name: values[()] for name, values in file["series"].items()}

    def check_parabola(self, times=None):
        series = self.series()
        self.assertGreater(len(series["time"]), 2)
        if times is not None:
            assert_allclose(series["time"], times, rtol=0, atol=1e-12)
        assert_allclose(series["Place"], parabola(series["time"]), rtol=1e-7, atol=1e-8)


class Series(PawlTest):
    def test_file_describes_itself(self):
        (self.folder / "more.macro").write_text("RECORD (energy[1], KINETIC_ENERGY())\n")
        macro = THROW + 'PARAMETER size = 1[m]\nPARAMETER v = (1, 2, 3)\nPARAMETER note = "µ"\n'
        macro += 'INCLUDE ("more.macro")\nRUN (1)\n'
        self.run_macro(macro, "--set", "size=5[mm]")
        with h5py.File(self.out / "results.h5") as file:
            found = {name: (values.shape, values.attrs["units"]) for name, values in file["series"].items()}
            self.assertEqual(found, {"time": ((1001,), "s"), "Place": ((1001, 3), "m"), "energy[1]": ((1001,), "J")})
            self.assertEqual(file["macro"].asstr()[()], macro)
            self.assertIn("KINETIC_ENERGY", file["includes/1"].asstr()[()])
            self.assertEqual(file["parameters/size"][()], 0.005)
            self.assertEqual(file["parameters/note"].asstr()[()], "µ")
            assert_array_equal(file["parameters/v"], [1, 2, 3])
            self.assertEqual(file.attrs["format_version"], 1)
            self.assertEqual(f"pawl {file.attrs['pawl_version']}\n", self.pawl("--version").stdout)

    def test_samples_between_steps_are_interpolated(self):
        for step in (0.003, 0.07):
            with self.subTest(step=step):
                self.run_macro(THROW + f"RUN (1, STEP = {step}, RECORD_EVERY = 0.01)")
                self.check_parabola(np.arange(101) * 0.01)

    def test_samples_stay_on_multiples_across_runs(self):
        self.run_macro(THROW + "".join(f"RUN ({t}, RECORD_EVERY = 0.1)\n" for t in (0.25, 0.02, 0.23, 0.5)))
        self.check_parabola(np.arange(11) * 0.1)

    def test_until_ends_the_samples(self):
        self.run_macro(THROW + "LET depth = -1.2\nRUN (5, UNTIL = POSITION.Y(ball) < depth, RECORD_EVERY = 0.07)")
        self.assertAlmostEqual(self.summary()["time"], 1.2, places=9)
        self.check_parabola(np.arange(18) * 0.07)

    def test_what_is_not_defined_is_nan(self):
        run = "RUN (1, RECORD_EVERY = 0.4)\n"
        self.run_macro(
            THROW + "RECORD (root, SQRT(VELOCITY.Y(ball)))\n" + run + "RECORD (late, TIME)\nDELETE OBJECT (ball)\n" + run
        )
        series, nan = self.series(), np.nan
        assert_allclose(series["root"], [5**0.5, 1, nan, nan, nan, nan])
        assert_allclose(series["late"], [nan, nan, nan, 1.2, 1.6, 2])
        assert_array_equal(np.isnan(series["Place"]), [[False] * 3] * 3 + [[True] * 3] * 3)

    def test_literals_in_a_series(self):
        self.run_macro(THROW + "RECORD (twice, 2 * TIME)\nRUN (1, RECORD_EVERY = 0.5)")
        assert_allclose(self.series()["twice"], [0, 1, 2])

    def test_recording_does_not_change_the_result(self):
        bounce = THROW + "CREATE OBJECT (floor, PLANE, 0, -0.2, 0, 0, 1, 0)\n{}\nRESULT (last, POSITION(ball))"
        results = []
        for run in ("RUN (2)", "RECORD (f, CONTACT_FORCE(ball))\nTRACK (e, ENERGY())\nRUN (2, RECORD_EVERY = 3e-4)"):
            self.run_macro(bounce.format(run))
            results.append(self.summary()["results"])
        self.assertEqual(*results)


class EarlyEnds(PawlTest):
    def test_failure(self):
        wall = "CREATE OBJECT (wall, PLANE, 0.5, 0, 0, -1, 0, 0)\nSET CONTACT (STIFFNESS = 1e-9)\n"
        done = self.run_macro(THROW + wall + "RUN (2, STEP = 1e-3, RECORD_EVERY = 0.01)", status=3)
        self.assertRegex(done.stderr, r"model.macro:7:1: error: at time .*ball.*STIFFNESS")
        self.assertEqual(self.summary()["status"], "failed")
        self.check_parabola()

    def test_stop_signals(self):
        for number in (signal.SIGTERM, signal.SIGINT):
            with self.subTest(signal=number):
                (self.out / "results.h5").unlink(missing_ok=True)
                process = self.start(ENDLESS)
                self.await_samples(process)
                process.send_signal(number)
                self.assertEqual(process.wait(PATIENCE), 4)
                self.assertEqual(self.summary()["status"], "stopped")
                self.assertAlmostEqual(self.series()["time"][-1], self.summary()["time"], delta=0.01)
                self.check_parabola()

    def test_kill(self):
        process = self.start(ENDLESS)
        self.await_samples(process)
        self.assertIn("another pawl", self.pawl("run", "model.macro", "--overwrite", status=2).stderr)
        process.kill()
        process.wait()
        self.check_parabola()
        self.assertIn("RUN at", (self.out / "run.log").read_text())
        self.assertFalse((self.out / "summary.json").exists())
        self.run_macro(THROW + "RUN (1)")
        self.assertTrue((self.folder / "model.out.1" / "results.h5").exists())


class CommandLine(PawlTest):
    def test_progress_bar_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.start(ENDLESS, stderr=terminal)
        os.close(terminal)
        shown = b""
        while shown.count(b"left") < 2:
            shown += os.read(screen, 4096)
        self.assertRegex(shown.decode(), r"\r\[[#.]+\] +\d+% .* left")
        self.assertNotIn(b"\n", shown)

    def test_no_control_characters_in_a_pipe(self):
        self.assertRegex(self.run_macro(THROW + "RUN (1)").stderr, r"\Aok: [ -~]*model.out\n\Z")

    def test_writes_only_into_the_folder(self):
        self.run_macro(THROW + "RUN (1)", "--out", "a/b/", "--threads", "2")
        files = {str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if path.is_file()}
        self.assertEqual(files, {"model.macro", "a/b/run.log", "a/b/events.csv", "a/b/results.h5", "a/b/summary.json"})

    def test_streams_of_a_failed_expectation(self):
        done = self.run_macro(THROW + 'EXPECT (1 > 2)\nPRINT ("on")', "--quiet", status=1)
        self.assertEqual(done.stdout, "on\n")
        self.assertRegex(done.stderr, r"\Amodel.macro:5:1: error: EXPECT failed")

    def test_loads_no_library_that_slows_its_start(self):
        loaded = subprocess.run(["ldd", PAWL], capture_output=True, text=True, check=True).stdout
        self.assertNotRegex(loaded, r"lib(fmt|z|stdc\+\+|hdf5\w*|nlopt)\.so")

    def test_bad_usage(self):
        self.write(THROW)
        for line in ("", "walk", "run", "run none.macro", "run .", "run model.macro --threads 0", "help nonsense",
                     "run model.macro --fast", "run model.macro --set a=1", "check none.macro"):
            with self.subTest(line=line):
                done = self.pawl(*line.split(), status=2)
                self.assertEqual(done.stdout, "")
                self.assertNotEqual(done.stderr, "")
        self.assertFalse(self.out.exists())

    def test_check_and_help(self):
        self.write(ENDLESS)
        self.assertIn("Method: ", self.pawl("check", "model.macro").stdout)
        self.assertIn("CREATE OBJECT", self.pawl("help").stdout)
        self.assertIn("r_min", self.pawl("help", "fill", "cluster").stdout)
        self.assertIn("--overwrite", self.pawl("run", "--help").stdout)
