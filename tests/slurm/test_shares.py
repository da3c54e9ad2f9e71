"""Sweeps and optimisations that are spread over a job give what they give on one machine."""

import os
import re
import shutil
import unittest

from cluster import PAWL, Desk

SWEEP = "pawl sweep throw.macro --vary angle=0.1:1.4:14"
OPTIMIZE = "pawl optimize throw.macro --vary angle=0.1:1.4 --maximize range --budget 60"


class Shares(unittest.TestCase):
    def setUp(self):
        self.desk = Desk()
        self.desk.call(f"{SWEEP} --out local")

    def assert_whole(self, folder="throw.out"):
        self.assertEqual(self.desk.text(f"{folder}/sweep.csv"), self.desk.text("local/sweep.csv"))

    def assert_shards(self, log, count):
        self.assertCountEqual(re.findall(r"shard (\d+/\d+)", log), [f"{k + 1}/{count}" for k in range(count)])

    def job(self, script, options):
        (self.desk.path / "job.log").unlink(missing_ok=True)
        self.desk.finish(self.desk.submit(script, options))
        return self.desk.text("job.log")

    def test_a_submitted_sweep_is_safe_from_later_edits(self):
        job = self.desk.call(f"{SWEEP} --slurm -- --hold --array 0-2 -c 2").stdout.strip()
        (self.desk.path / "throw.macro").write_text("spoilt")
        self.desk.call(f"scontrol release {job}")
        self.desk.finish(job)
        self.assert_whole()
        self.assert_shards("".join(log.read_text() for log in self.desk.path.glob("throw.out/slurm/*.log")), 3)

    def test_there_are_no_more_elements_than_cases(self):
        job = self.desk.call("pawl sweep throw.macro --vary angle=1,2 --slurm -- --wait").stdout.strip()
        self.assertEqual(self.desk.ask(job, "State"), ["COMPLETED"] * 2)

    def test_text_stays_text(self):
        for out in ["it's $(touch hacked) `touch hacked` 100%a \"\n#SBATCH --hold", "back\\slash"]:
            done = self.desk.call([*SWEEP.split(), "--out", out, "--slurm", "--", "-a1-2", "--comment=;touch hacked"])
            self.desk.finish(done.stdout.strip())
            self.assert_whole(out)
        self.assertFalse(any(self.desk.path.rglob("hacked")))

    def test_failures_to_submit_are_explained(self):
        missing = self.desk.call([PAWL, *SWEEP.split()[1:], "--slurm"], 2, PATH="/nowhere")
        self.assertIn("needs sbatch", missing.stderr)
        self.assertIn("follow a `--`", self.desk.call(f"{SWEEP} --slurm --time=1", 2).stderr)
        self.assertIn("no option", self.desk.call(f"{SWEEP} --slurm -- 8", 2).stderr)
        self.desk.call(f"{SWEEP} --vary nothing=1,2 --slurm", 2)
        self.assertEqual(self.desk.folders(), ["local"])
        refused = self.desk.call(f"{SWEEP} --slurm -- --partition=none", 2)
        self.assertRegex(refused.stderr, "(?s)invalid partition.*sbatch refused")

    def test_srun(self):
        self.assert_shards(self.desk.call(f"srun --ntasks=3 {SWEEP}").stderr, 3)
        self.assert_whole()

    def test_srun_in_an_array_with_a_step(self):
        self.assert_shards(self.job(f"srun {SWEEP}", "--array=3-9:3 --ntasks=2"), 6)
        self.assert_whole()

    def test_a_lone_process_does_it_all(self):
        self.assertNotIn("shard", self.job(SWEEP, "--ntasks=3"))
        self.assert_whole()

    def test_a_part_of_an_array_does_what_is_missing(self):
        for part in ["2-3", "2"]:
            self.job(f'[ "$SLURM_ARRAY_TASK_ID" = 2 ] || {SWEEP}', "--array=1-4")
            self.assertIn("submit a range", self.job(SWEEP, "--array=2,4"))
            self.assertFalse((self.desk.path / "throw.out/sweep.csv").exists())
            self.job(SWEEP, f"--array={part}")
            self.assert_whole()
            self.assertEqual(self.desk.folders(), ["local", "throw.out"])
            shutil.rmtree(self.desk.path / "throw.out")

    def test_mpirun(self):
        for out, prefix in [("open_mpi", "OMPI_COMM_WORLD"), ("mpich", "PMI")]:
            ranks = [{f"{prefix}_RANK": rank, f"{prefix}_SIZE": "2"} for rank in "01"]
            self.assert_shards("".join(self.desk.call(f"{SWEEP} --out {out}", **rank).stderr for rank in ranks), 2)
            self.assert_whole(out)

    def test_threads_follow_the_cpus(self):
        run = "pawl run bed.macro --set duration=1e-4 --out task$SLURM_PROCID"
        cores = len(os.sched_getaffinity(0))
        for options, cpus in [("-n1", 1), ("-n1 -c2", 2), ("-n2", 1), ("-n2 -c2", 2)]:
            self.desk.call(f"srun {options} sh -c '{run}'")
            self.assertIn(f" {min(cpus, cores)} thread", self.desk.text("task0/run.log"), options)

    def test_optimize_over_two_tasks(self):
        self.desk.call(f"{OPTIMIZE} --out alone")
        self.desk.call(f"srun --ntasks=2 {OPTIMIZE}")
        self.assertEqual(self.desk.text("throw.out/history.csv"), self.desk.text("alone/history.csv"))
        self.assertEqual(len(list(self.desk.path.glob("throw.out/journals/*of2-*.journal"))), 2)
