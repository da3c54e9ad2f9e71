"""`pawl optimize`, on problems whose answers are known."""

import csv
import shutil
import signal
import subprocess
import time
from pathlib import Path
from subprocess import DEVNULL

import test_cli
from test_cli import PATIENCE, PAWL

PLANE = "SET UNITS (m_kg_s)\nPARAMETER x = 0\nPARAMETER y = 0\n"
BOWL = PLANE + "RESULT (f, (x - 1)^2 + 3 * (y + 0.5)^2 + (x - 1) * (y + 0.5))\nRESULT (v, (x, y, x + y))\n"
BUSY = "CREATE OBJECT (ball, SPHERE, 0, 0, 0, 0.1, VELOCITY = (1, 0, 0))\nRUN (1, STEP = 2e-5)\n"
VARY = ("--vary", "x=-4:6", "--vary", "y=-4:6")
COMMAND = ("optimize", "model.macro", *VARY, "--minimize", "f")


class OptimizeTest(test_cli.PawlTest):
    def optimize(self, macro, *options, status=0):
        self.write(macro)
        return self.pawl(*COMMAND, "--overwrite", *options, status=status)

    def history(self, out="model.out"):
        with open(self.folder / out / "history.csv", newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def check_best(self, x, y, delta):
        best = self.summary()["parameters"]
        self.assertAlmostEqual(best["x"], x, delta=delta)
        self.assertAlmostEqual(best["y"], y, delta=delta)


class Optima(OptimizeTest):
    def test_bowl(self):
        self.assertIn("x = 1", self.optimize(BOWL, "--strict").stdout)
        self.check_best(1, -0.5, 1e-4)
        summary, rows = self.summary(), self.history()
        self.assertEqual((summary["status"], summary["converged"], summary["cases"]), ("ok", True, len(rows)))
        self.assertLess(len(rows), 400)
        self.assertEqual([row["case"] for row in rows], [str(n + 1) for n in range(len(rows))])
        self.assertEqual((rows[0]["stage"], rows[-1]["stage"]), ("global", "local"))
        best = rows[summary["best_case"] - 1]
        self.assertEqual(float(best["x"]), summary["parameters"]["x"])
        self.assertEqual(float(best["f"]), min(float(row["f"]) for row in rows))
        self.assertEqual(float(rows[-1]["best"]), summary["results"]["f"])

    def test_a_hundred_minima(self):
        rastrigin = PLANE + "RESULT (f, x^2 + y^2 + 20 - 10 * COS(2 * PI * x) - 10 * COS(2 * PI * y))"
        for seed in "123":
            self.optimize(rastrigin, "--seed", seed)
            self.check_best(0, 0, 1e-4)

    def test_active_constraint(self):
        self.optimize(PLANE + "RESULT (f, x + y)\nRESULT (r, x^2 + y^2)", "--constrain", "r <= 2")
        self.check_best(-1, -1, 1e-3)
        self.assertLessEqual(self.summary()["results"]["r"], 2)

    def test_constraints_on_components(self):
        self.optimize(BOWL, "--constrain", "v.x>=2", "--constrain", "V.Y>1")
        self.check_best(2, 1, 1e-3)

    def test_failed_cases_are_infeasible(self):
        for failure in ("EXPECT (x + y > 1)", "CREATE OBJECT (b, SPHERE, 0, 0, 0, x + y - 1)"):
            self.optimize(PLANE + failure + "\nRESULT (f, x^2 + y^2)")
            self.check_best(0.5, 0.5, 0.02)
            self.assertGreater(self.summary()["failed_cases"], 0)
            failed = [row for row in self.history() if row["status"] != "ok"]
            self.assertTrue(all(row["feasible"] == "0" and "model.macro:4" in row["reason"] for row in failed))

    def test_repeats_average_noise(self):
        for seeding in ("", "SET SEED (7)\n"):
            self.optimize(PLANE + seeding + "RESULT (f, (x - 1 - RANDOM(-1, 1))^2 + y^2)", "--repeats", "40")
            self.check_best(1, 0, 0.25)
            self.assertEqual(len({row["f"] for row in self.history()[:40]}), 40)
            self.assertAlmostEqual(self.summary()["results"]["f"], 1 / 3, delta=0.12)
            self.assertAlmostEqual(self.summary()["standard_errors"]["f"], 0.047, delta=0.02)

    def test_repeats_reach_the_seed_of_a_packing(self):
        fill = "CREATE CLUSTER (c)\nFILL CLUSTER (c, BOX, 0, 0, 0, 1, 1, 1, 0.01, 0.02, COUNT = 5, SEED = 3)\n"
        self.optimize(PLANE + fill + "RESULT (f, POSITION.X(c))", "--repeats", "3", "--budget", "30")
        self.assertEqual(len({row["f"] for row in self.history()}), 3)

    def test_units_and_a_log_range(self):
        self.write("SET UNITS (cm_g_us)\nPARAMETER d = 1[mm]\nRESULT (twice, d + d)\n")
        command = ("optimize", "model.macro", "--maximize", "twice", "--overwrite", "--vary")
        self.pawl(*command, "d=1[um]:1[m]:log", "--constrain", "twice<=6[mm]")
        self.assertAlmostEqual(self.summary()["parameters"]["d"], 0.3, delta=1e-4)
        self.assertIn("a unit that fits", self.pawl(*command, "d=1:2", "--constrain", "twice<1[s]", status=2).stderr)
        self.assertIn("--vary d", self.pawl(*command, "d=1[s]:2[s]", status=2).stderr)

    def test_sample_calibrates_a_heap(self):
        sample = Path(__file__).resolve().parents[2] / "samples" / "calibrate.macro"
        options = ("--vary", "friction=0.1:0.3", "--minimize", "miss", "--budget", "10", "--out", "model.out")
        self.pawl("optimize", str(sample), *options)
        self.assertAlmostEqual(self.summary()["results"]["height"], 0.025, delta=0.002)


class Reports(OptimizeTest):
    def test_budget(self):
        self.assertIn("--budget", self.optimize(BOWL, "--budget", "20").stderr)
        self.assertEqual((len(self.history()), self.summary()["converged"]), (20, False))

    def test_warnings(self):
        self.assertIn("upper bound", self.optimize(PLANE + "RESULT (f, y^2 - x)", "--strict", status=1).stderr)
        self.check_best(6, 0, 1e-4)
        self.assertEqual(self.summary()["warnings"], 1)
        self.assertIn("no seed", self.optimize(BOWL, "--repeats", "2").stderr)
        self.assertIn("the same in every case", self.optimize(PLANE + "RESULT (f, 1)").stderr)

    def test_nothing_feasible(self):
        self.assertIn("f<-1", self.optimize(BOWL, "--constrain", "f<-1", status=1).stderr)
        self.assertEqual((self.summary()["status"], self.summary()["parameters"]), ("failed", {}))
        self.assertIn("EXPECT failed", self.optimize(BOWL + "EXPECT (x > 7)", status=1).stderr)

    def test_time_limit(self):
        endless = "IF (x > 5)\n" + test_cli.ENDLESS.split("\n", 1)[1] + "END IF\n"
        self.optimize(BOWL + endless, "--timeout", "0.5", "--budget", "100", "--population", "10")
        self.assertIn("timed_out", {row["status"] for row in self.history()})
        self.check_best(1, -0.5, 1e-2)

    def test_bad_input(self):
        self.write(BOWL.replace("(f,", "(depth,"))
        for words, message in [
            ("--vary x=0:1 --minimize dpeth", "did you mean depth"),
            ("--vary x=0:1 --minimize depth --constrain w<1", "no RESULT named w"),
            ("--vary x=0:1 --minimize depth --constrain depth=1", "no inequality"),
            ("--vary z=0:1 --minimize depth", "no PARAMETER named z"),
            ("--vary x=0:1 --set x=1 --minimize depth", "both"),
            ("--vary x=1:0 --minimize depth", "lower bound first"),
            ("--vary x=0:1:5 --minimize depth", "NAME=LOW:HIGH"),
            ("--vary x=0:1:log --minimize depth", "above 0"),
            ("--vary x=1[m]:2[s] --minimize depth", "one dimension"),
            ("--vary x=0:y --minimize depth", "no constant"),
            ("--vary x=0:1 --minimize depth --budget 3", "raise --budget"),
            ("--vary x=0:1", "--minimize"),
            ("--vary x=0:1 --minimize depth --maximize depth", "--minimize"),
        ]:
            with self.subTest(words):
                self.assertIn(message, self.pawl("optimize", "model.macro", *words.split(), status=2).stderr)
                self.assertFalse(self.out.exists())
        for name, message in [("v", "v.x"), ("depth[2]", "no RESULT")]:
            self.assertIn(message, self.pawl("optimize", "model.macro", *VARY, "--minimize", name, status=2).stderr)


class SameHistory(OptimizeTest):
    def setUp(self):
        super().setUp()
        self.optimize(BOWL + BUSY, "--jobs", "1", "--out", "whole")

    def check_same(self):
        for name in ("history.csv", "summary.json"):
            self.assertEqual((self.out / name).read_text(), (self.folder / "whole" / name).read_text())

    def launch(self, *words):
        process = subprocess.Popen([PAWL, *words, "--quiet"], cwd=self.folder, stdout=DEVNULL, stderr=DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def await_journal(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while not any(file.stat().st_size > 500 for file in self.out.glob(f"journals/{pattern}.journal")):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.002)

    def test_any_jobs_but_not_any_seed(self):
        self.pawl(*COMMAND, "--jobs", "3")
        self.check_same()
        self.pawl(*COMMAND, "--seed", "2")
        self.assertNotEqual(self.history(), self.history("whole"))

    def test_resume_after_signals(self):
        for number, status in ((signal.SIGTERM, 4), (signal.SIGKILL, -signal.SIGKILL)):
            shutil.rmtree(self.out, ignore_errors=True)
            process = self.launch(*COMMAND)
            self.await_journal("*")
            process.send_signal(number)
            self.assertIn(process.wait(PATIENCE), (status, 0))
            self.pawl("resume", "model.out")
            self.check_same()

    def test_shards_share_the_cases(self):
        for process in [self.launch(*COMMAND, "--shard", f"{index}/3", "--jobs", "1") for index in (3, 1, 2)]:
            self.assertEqual(process.wait(PATIENCE), 0)
        self.check_same()
        sizes = [file.stat().st_size for file in self.out.glob("journals/*.journal")]
        [whole] = self.folder.glob("whole/journals/*.journal")
        self.assertEqual((len(sizes), sum(sizes)), (3, whole.stat().st_size))

    def test_a_dead_shard_is_taken_over(self):
        first, second = (self.launch(*COMMAND, "--shard", f"{index}/3", "--patience", "0.3") for index in (1, 2))
        self.await_journal("1of3*")
        first.kill()
        self.assertEqual(second.wait(PATIENCE), 0)
        self.check_same()

    def test_one_process_resumes_a_shard_from_the_kept_macro(self):
        lonely = self.launch(*COMMAND, "--shard", "2/2")
        self.await_journal("*")
        lonely.terminate()
        self.assertEqual(lonely.wait(PATIENCE), 4)
        self.assertIn("another --out", self.pawl(*COMMAND, "--shard", "1/2", "--seed", "5", status=2).stderr)
        self.write("nonsense")
        self.assertIn("pawl resume", self.pawl("resume", "model.out", "--max-wall", "0", status=4).stderr)
        self.assertEqual(self.summary()["status"], "stopped")
        self.pawl("resume", "model.out")
        self.check_same()

    def test_shards_settle_on_one_answer(self):
        """Two journals disagree, as if some cases had passed their time limit in one task only."""
        self.write(BOWL + BUSY + "EXPECT (x < 0)")
        self.pawl(*COMMAND, "--out", "other", "--quiet")
        self.write(BOWL + BUSY)
        first = self.launch(*COMMAND, "--shard", "1/2", "--patience", "1000")
        self.await_journal("*")
        [own] = self.out.glob("journals/*.journal")
        for source in ("other", "whole"):
            [journal] = self.folder.glob(f"{source}/journals/*.journal")
            shutil.copy(journal, own.with_name(own.name.replace("1of2", source)))
        self.assertEqual(first.wait(PATIENCE), 0)
        self.check_same()
