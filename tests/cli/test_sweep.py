"""`pawl sweep`: its values, its table and series, and what it survives."""

import csv
import json
import os
import random
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import h5py
import numpy as np
import test_cli
import test_manual
from numpy.testing import assert_array_equal
from test_cli import PATIENCE, PAWL

THROW = """SET UNITS (m_kg_s)
PARAMETER speed = 10[m/s]
PARAMETER elevation = 0.3
PARAMETER radius = 0.1[m]
PARAMETER wind = (0, 0, 0)
PARAMETER label = "plain"
PARAMETER endless = 0
FUNCTION twice(x) = 2 * x
SET GRAVITY (0, -10, 0)
CREATE OBJECT (ball, SPHERE, 0, 0, 0, radius, VELOCITY = wind + speed * (COS(elevation), SIN(elevation), 0))
RECORD (place, POSITION(ball))
IF endless
  RUN (1e5, STEP = 1e-7, RECORD_EVERY = 1e4)
END IF
RUN (speed / 10[m/s^2], RECORD_EVERY = 0.25)
RESULT (range, POSITION.X(ball))
RESULT (end_place, POSITION(ball))
RESULT (size, radius)
"""
GRID = ["--vary", "speed=5:20:4", "--vary", "elevation=0.1:1.3:5"]
MANY = ["--vary", "speed=1:2:4000"]


class SweepTest(test_cli.PawlTest):
    def setUp(self):
        super().setUp()
        self.write(THROW)

    def sweep(self, *options, status=0):
        return self.pawl("sweep", "model.macro", *options, status=status)

    def begin(self, *words, **how):
        process = subprocess.Popen([PAWL, *words], cwd=self.folder, stderr=subprocess.DEVNULL, **how)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def await_that(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.002)

    def journalled(self):
        return sum(file.stat().st_size for file in self.out.glob("journals/*.journal"))

    def column(self, name):
        with open(self.out / "sweep.csv", newline="", encoding="utf-8") as file:
            return [row[name] for row in csv.DictReader(file)]

    def files(self, out="model.out"):
        return [(self.folder / out / name).read_bytes() for name in ("sweep.csv", "sweep.h5", "summary.json")]


class Values(SweepTest):
    def values(self, name, text, *options):
        self.sweep("--vary", f"{name}={text}", "--overwrite", *options)
        return self.column(name)

    def test_columns_and_order(self):
        self.sweep("--vary", "speed=5,10", "--vary", "elevation=0:0.2:3")
        lines = (self.out / "sweep.csv").read_text().splitlines()
        heading = "case,speed,elevation,status,range,end_place.x,end_place.y,end_place.z,size,warnings,reason"
        self.assertEqual(lines[0], heading)
        starts = ["1,5,0,ok", "2,5,0.1,ok", "3,5,0.2,ok", "4,10,0,ok", "5,10,0.1,ok", "6,10,0.2,ok"]
        self.assertEqual([",".join(line.split(",")[:4]) for line in lines[1:]], starts)
        self.assertEqual([self.summary()[key] for key in ("format_version", "status", "cases")], [1, "ok", 6])

    def test_ranges(self):
        self.assertEqual(self.values("elevation", "-0.1:0.3:5"), ["-0.1", "0", "0.1", "0.2", "0.3"])
        self.assertEqual(self.values("elevation", "0:1:4")[1], repr(1 / 3))
        self.assertEqual(self.values("radius", "0.001:1:4:log"), ["0.001", "0.01", "0.1", "1"])
        self.assertEqual(self.values("radius", "1[mm]:3[mm]:3"), ["0.001", "0.002", "0.003"])
        self.assertEqual(self.values("radius", "50[cm]:1[m]:3"), ["0.5", "0.75", "1"])

    def test_lists_hold_vectors_strings_and_expressions(self):
        self.sweep("--vary", "wind=(1, 0, 0),(0, 2, 0)", "--vary", 'label=a:b,"c,d",=1+1', "--vary", "speed=twice(2)")
        self.assertEqual(self.column("wind.y"), ["0"] * 3 + ["2"] * 3)
        self.assertEqual(self.column("label")[:3], ["a:b", "c,d", "'=1+1"])
        self.assertEqual(self.column("speed")[0], "4")

    def test_samples_fill_their_ranges_and_follow_the_seed(self):
        for method in ("--lhs", "--sobol"):
            first = self.values("speed", "1:17", method, "16", "--vary", "radius=1[mm]:1[m]:log")
            self.assertEqual(sorted(int(float(speed)) for speed in first), list(range(1, 17)))
            self.assertEqual(sorted(int(16 + 16 / 3 * np.log10(float(r))) for r in self.column("radius")), list(range(16)))
            self.assertEqual(self.values("speed", "1:17", method, "16"), first)
            self.assertNotEqual(self.values("speed", "1:17", method, "16", "--seed", "2"), first)

    def test_tables_as_spreadsheets_save_them(self):
        for text in (
            'label,radius\n"a, ""b""",0.0015\nc,2[mm]\n',
            '\ufeffTrials of May\r\n\r\ncase;Radius [mm];label;\r\n1;1,5;"a, ""b""";note\r\n;;;\r\n2;2;c;\r\n',
            'radius\tlabel\nmm\t\n1.5\t"a, ""b"""\n# 7\tskipped\n2\tc\n',
        ):
            (self.folder / "cases.csv").write_bytes(text.encode())
            self.sweep("--table", "cases.csv", "--vary", "speed=1,2")
            self.assertEqual(self.column("size"), ["0.0015"] * 2 + ["0.002"] * 2)
            self.assertEqual(self.column("label")[::2], ['a, "b"', "c"])

    def test_a_faulty_table_is_refused_at_its_place(self):
        for text, complaint in (
            ("speed,radus\n1,2\n", "cases.csv:1:7: error: --table: the macro has no PARAMETER named radus; did you mean"),
            ("speed,radius\n1,\n", "cases.csv:2:3: error: a value is missing"),
            ("speed,radius\n1,n/a\n", "cases.csv:2:3: error"),
            ("speed,radius\n1,2,3\n", "cases.csv:2:1: error: this row has 3 values"),
            ("speed,radius [kg]\n1,2\n", "mass"),
            ("speed,radius\n(3),1\n", "may mean a negative number"),
            ("speed\n", "no cases"),
        ):
            (self.folder / "cases.csv").write_text(text)
            self.assertIn(complaint, self.sweep("--table", "cases.csv", status=2).stderr)

    def test_a_mistake_in_every_case_leaves_the_folder_alone(self):
        for options in (
            "", "--vary sped=1,2", "--vary speed", "--vary speed=1,,2", "--vary speed=1,2)", "--vary speed=1,nothing",
            "--vary speed=1[kg]:2[kg]:500", "--vary speed=1[m/s]:2[kg]:5", "--vary radius=1:5[mm]:5", "--vary speed=1:2",
            "--vary speed=1:2:0", "--vary speed=1:2:2.5", "--vary speed=0:2:3:log", "--vary speed=1,2 --lhs 4",
            "--vary wind=1,2", "--vary speed=1,2 --vary SPEED=3", "--vary speed=1,2 --set speed=3",
            "--vary speed=1,2 --shard 0/2", "--vary speed=1:2:1e6 --vary radius=1:2:1e6", "--table missing.csv",
        ):  # fmt: skip
            with self.subTest(options):
                self.assertIn("error", self.sweep(*options.split(), status=2).stderr)
                self.assertFalse(self.out.exists())


class Results(SweepTest):
    def test_a_case_has_the_bits_of_a_run(self):
        self.write(THROW.replace("m_kg_s", "cm_g_us").replace("= 0.25", "= 0.25[s]"))
        self.sweep("--vary", "speed=3[m/s]:50[km/h]:4", "--vary", "elevation=0.1:1", "--sobol", "2")
        with h5py.File(self.out / "sweep.h5") as file:
            for k, (speed, elevation) in enumerate(zip(self.column("speed"), self.column("elevation"))):
                self.pawl("run", "model.macro", "--set", f"speed={speed}", "--set", f"elevation={elevation}", "--out", f"{k}")
                results = json.loads((self.folder / f"{k}" / "summary.json").read_text())["results"]
                self.assertEqual(float(self.column("range")[k]), results["range"])
                assert_array_equal(file["results/end_place"][k], results["end_place"])
                with h5py.File(self.folder / f"{k}" / "results.h5") as run:
                    for name, series in run["series"].items():
                        assert_array_equal(file["series"][name][file["offsets"][k] : file["offsets"][k + 1]], series)
                        self.assertEqual(file["series"][name].attrs["units"], series.attrs["units"])

    def test_jobs_and_kept_folders_change_nothing(self):
        self.sweep(*GRID, "--jobs", "1")
        for options in (["--jobs", "5"], ["--keep"]):
            self.sweep(*GRID, *options, "--out", "other", "--overwrite")
            self.assertEqual(self.files("other"), self.files())
        self.assertTrue((self.folder / "other/cases/20/run.log").exists())

    def test_faults_stay_with_their_cases(self):
        self.write(THROW + 'EXPECT (speed < 15[m/s])\nPRINT ("done")\n')
        done = self.sweep("--vary", "radius=-1,1", "--vary", "speed=10,20", status=1)
        self.assertEqual(self.column("status"), ["failed", "failed", "ok", "expectation_failed"])
        self.assertEqual([reason[:14] for reason in self.column("reason")], ["model.macro:10"] * 2 + ["", "model.macro:19"])
        self.assertEqual(self.column("range")[0], "")
        self.assertIn("In case 1, with radius = -1, speed = 10:", done.stderr)
        self.assertIn("case 3: done\n", done.stdout)

    def test_a_case_may_pass_its_time_limit(self):
        self.sweep("--vary", "endless=0,1,0", "--timeout", "1", "--jobs", "1", status=1)
        self.assertEqual(self.column("status"), ["ok", "timed_out", "ok"])
        self.assertEqual(self.column("endless"), ["0", "1", "0"])

    def test_a_parameter_that_changes_nothing_is_warned_of(self):
        self.assertIn("no result changed with label", self.sweep(*GRID, "--vary", "label=a,b,c").stderr)
        self.assertEqual(self.summary()["idle_parameters"], ["label"])
        self.sweep("--vary", "label=a,b", "--strict", status=1)

    def test_the_manual_reads_a_sweep(self):
        self.sweep(*GRID, "--out", "throw.out")
        script = dict(test_manual.blocks("python"))["sweep.md"]
        subprocess.run([sys.executable, "-c", script], cwd=self.folder, capture_output=True, check=True)


class Shards(SweepTest):
    def test_shards_that_start_together_leave_the_whole_table(self):
        self.sweep(*GRID, "--out", "whole")
        for count in (3, 24):
            out = f"of{count}"
            shards = [self.begin("sweep", "model.macro", *GRID, "--shard", f"{k + 1}/{count}", "--out", out) for k in range(count)]
            self.assertEqual([shard.wait(PATIENCE) for shard in shards], [0] * count)
            self.assertEqual(self.files(out), self.files("whole"))

    def test_a_shard_goes_on_and_resume_does_the_rest(self):
        self.sweep(*GRID, "--out", "whole")
        self.sweep(*GRID, "--shard", "2/3")
        before = self.journalled()
        self.sweep(*GRID, "--shard", "2/3")
        self.assertEqual(self.journalled(), before)
        self.assertFalse((self.out / "sweep.csv").exists())
        self.pawl("resume", "model.out")
        self.assertEqual(self.files(), self.files("whole"))

    def test_a_shard_of_another_sweep_is_refused_and_a_whole_one_moves_it_aside(self):
        self.sweep(*GRID, "--shard", "1/2")
        self.assertIn("other options or files", self.sweep(*MANY, "--shard", "2/2", status=2).stderr)
        self.write(THROW + "-- edited\n")
        self.sweep(*GRID, "--shard", "2/2", status=2)
        self.sweep(*GRID)
        self.assertTrue(any(self.folder.glob("model.out.1/journals/1of2-*.journal")))

    def test_two_processes_cannot_write_one_shard(self):
        options = ["--vary", "endless=0,0,1"]
        self.begin("sweep", "model.macro", *options, "--shard", "1/2")
        self.await_that(self.journalled)
        for words in (["sweep", "model.macro", *options, "--shard", "1/2"], ["resume", "model.out"], ["run", "model.macro"]):
            self.assertIn("another pawl", self.pawl(*words, status=2).stderr)
        self.sweep(*options, "--shard", "2/2")


class Interruptions(SweepTest):
    def start_endless(self, *options):
        """Gives the sweep and its worker, once the first case is done and the second has been handed out."""
        process = self.begin("sweep", "model.macro", "--vary", "endless=0,1,0", "--jobs", "1", *options)
        self.await_that(self.journalled)
        return process, int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text())

    def test_signals_stop_it_with_the_finished_rows(self):
        for how in (signal.SIGTERM, signal.SIGINT, signal.SIGUSR1):
            self.out = self.folder / how.name
            process, _ = self.start_endless("--out", how.name)
            process.send_signal(how)
            self.assertEqual(process.wait(PATIENCE), 4)
            self.assertEqual((self.column("case"), self.summary()["status"]), (["1"], "stopped"))

    def test_a_crash_fails_one_case(self):
        process, worker = self.start_endless()
        ticks = lambda: int(Path(f"/proc/{worker}/stat").read_text().split()[13])
        self.await_that(lambda: ticks() > 5)
        os.kill(worker, signal.SIGKILL)
        self.assertEqual(process.wait(PATIENCE), 1)
        self.assertEqual(self.column("status"), ["ok", "crashed", "ok"])

    def test_workers_die_with_the_sweep(self):
        process, worker = self.start_endless()
        process.kill()

        def is_gone():
            try:
                return Path(f"/proc/{worker}/stat").read_text().split()[2] == "Z"
            except OSError:
                return True

        self.await_that(is_gone)

    def test_kills_lose_nothing(self):
        self.sweep(*MANY, "--out", "whole")
        chance = random.Random(1)
        words = ["sweep", "model.macro", *MANY]
        for _ in range(12):
            enough = self.journalled() + chance.randrange(1, 200_000)
            process = self.begin(*words)
            self.await_that(lambda: self.journalled() >= enough or process.poll() is not None)
            process.kill()
            self.assertIn(process.wait(), (0, -signal.SIGKILL))
            words = ["resume", "model.out"]
        self.pawl("resume", "model.out")
        self.assertEqual(self.files(), self.files("whole"))

    def test_a_full_disk_loses_nothing(self):
        self.sweep(*MANY, "--out", "whole")
        limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_001, 100_001))
        self.assertEqual(self.begin("sweep", "model.macro", *MANY, preexec_fn=limit).wait(PATIENCE), 3)
        self.assertEqual(self.journalled(), 100_001)
        self.pawl("resume", "model.out")
        self.assertEqual(self.files(), self.files("whole"))

    def test_resume_reads_the_copies(self):
        self.write(THROW + "CREATE CURVE (lift, LINEAR, FILENAME = label)\nRESULT (lifted, lift(1))\n")
        inputs = {"cases.csv": "label\na.csv\nb.csv\n", "a.csv": "0,0\n1,3\n", "b.csv": "0,0\n1,4\n"}
        for name, text in inputs.items():
            (self.folder / name).write_text(text)
        self.sweep("--table", "cases.csv", "--shard", "1/2")
        for name in (*inputs, "model.macro"):
            (self.folder / name).unlink()
        self.pawl("resume", "model.out")
        self.assertEqual(self.column("lifted"), ["3", "4"])

    def test_long_cases_go_on_from_their_checkpoints(self):
        self.write(THROW + "RUN (2, STEP = 1e-7)\nRESULT (later, POSITION(ball))\n")
        self.sweep("--vary", "speed=5,20", "--out", "whole")
        for keep in [[], ["--keep"]]:
            self.sweep("--vary", "speed=5,20", "--overwrite", "--max-wall", "0.25", *keep, status=4)
            self.assertTrue(list(self.out.glob("cases/1/checkpoint.h5" if keep else "checkpoints/1.h5")))
            self.pawl("resume", "model.out")
            self.assertEqual((self.out / "sweep.csv").read_text(), (self.folder / "whole/sweep.csv").read_text())
            self.assertEqual(list(self.out.glob("**/checkpoint*.h5")) + list(self.out.glob("checkpoints/*")), [])

    def test_a_limit_on_wall_time_stops_it(self):
        self.sweep("--vary", "endless=0,1", "--shard", "1/2")
        self.pawl("resume", "model.out", "--max-wall", "0.1", status=4)
        self.assertEqual(self.column("case"), ["1"])
