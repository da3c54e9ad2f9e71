"""A requeued job goes on where it was, and pawl asks for that only where it leads somewhere."""

import json
import unittest

from cluster import Desk

# What later versions of Slurm set, here so that the job is about to end.
LATE = "export SLURM_JOB_START_TIME=$(($(date +%s) - 6000)) SLURM_JOB_END_TIME=$(($(date +%s) + 200))"
LATE_AT_FIRST = f'[ -n "$SLURM_RESTART_COUNT" ] || {LATE}'
# A start in the future, so that the command counts as having had all the time, however slow the machine.
SHORT = "export SLURM_JOB_START_TIME=$(($(date +%s) + 60)) SLURM_JOB_END_TIME=$(($(date +%s) + 10))"
RUN = "pawl run bed.macro --checkpoint-every 0.1"


class Requeueing(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        desk = Desk()
        desk.call(RUN)
        cls.unbroken = desk.bits("bed.out")

    def setUp(self):
        self.desk = Desk()

    def test_scontrol_requeue_repeats_nothing(self):
        throw = "pawl run throw.macro"
        edit = "sed -i 's/angle = .*/angle = {}/' throw.macro"
        lines = [edit.format(0.1), throw, edit.format(0.2), throw, RUN, edit.format(0.3), throw]
        job = self.desk.submit("\n".join(lines))
        self.desk.freeze("bed.out/checkpoint.h5")
        (self.desk.path / "bed.macro").write_text("spoilt")
        self.desk.call(f"scontrol requeue {job}")
        self.assertEqual(self.desk.finish(job), [1])
        self.assertEqual(self.desk.bits("bed.out"), self.unbroken)
        self.assertIn("Resumed", self.desk.text("bed.out/run.log"))
        self.assertEqual(self.desk.folders(), ["bed.out", "throw.out", "throw.out.1", "throw.out.2"])
        summaries = [json.loads(self.desk.text(f"throw.out{end}/summary.json")) for end in [".1", ".2", ""]]
        self.assertEqual([summary["parameters"]["angle"] for summary in summaries], [0.1, 0.2, 0.3])

    def test_preemption_and_the_results_of_another_job(self):
        self.desk.finish(self.desk.submit("pawl run throw.macro"))
        job = self.desk.submit(f"{RUN} --overwrite && pawl run throw.macro")
        self.desk.freeze("bed.out/checkpoint.h5")
        self.desk.submit("true", "--partition=urgent --ntasks=32")
        self.assertEqual(self.desk.finish(job), [1])
        self.assertEqual(self.desk.bits("bed.out"), self.unbroken)
        self.assertIn("Resumed", self.desk.text("bed.out/run.log"))
        self.assertEqual(self.desk.folders(), ["bed.out", "throw.out", "throw.out.1"])

    def test_an_element_requeues_only_itself(self):
        # The last element is the one that has the array's own number.
        run = "pawl run throw.macro --set steps=1e6 --out out$SLURM_ARRAY_TASK_ID"
        script = f'[ "$SLURM_ARRAY_TASK_ID" = 1 ] || {LATE_AT_FIRST}\n{run}'
        self.assertEqual(self.desk.finish(self.desk.submit(script, "--array=1-2")), [0, 1])
        self.assertEqual(self.desk.bits("out1"), self.desk.bits("out2"))

    def test_where_it_is_not_requeued(self):
        endless = "throw.macro --set steps=1e11"
        cases = [
            (f"{LATE}\npawl run {endless}", "--no-requeue", 0, "only a batch job that allows it"),
            (f"pawl run {endless} --max-wall 0.1", "--time=10", 0, "pawl resume"),
            (f"{SHORT}\npawl sweep {endless} --vary angle=1,2", "", 0, "would do the same again"),
            (f"{SHORT}\n{LATE_AT_FIRST}\nrm -rf *.out\npawl run {endless}", "", 1, "would do the same again"),
        ]
        desks = [Desk() for _ in cases]
        jobs = [desk.submit(script, options) for desk, (script, options, _, _) in zip(desks, cases)]
        for desk, job, (script, _, restarts, reason) in zip(desks, jobs, cases):
            with self.subTest(script):
                self.assertEqual(desk.finish(job), [restarts])
                self.assertIn(reason, desk.text("job.log"))
                self.assertEqual(desk.ask(job, "exit_code"), [str(4 << 8)])
