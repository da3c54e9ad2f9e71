"""Jobs meet a real time limit. The least is a minute, so they all wait for it together, halted in mid-work."""

import signal
import time
import unittest

from cluster import Desk, until

RUN = "pawl run bed.macro --checkpoint-every 0.1"
# It is stopped in its first case, whose checkpoint is all that it has to show.
SWEEP = "pawl sweep bed.macro --vary duration=0.3,0.01 --checkpoint-every 0.1"
OPTIMIZE = "pawl optimize throw.macro --vary angle=0.1:1.4 --maximize range --budget 40 --set steps=2e5"
SECONDS_TO_SAVE = 10


class TimeLimit(unittest.TestCase):
    def test_work_goes_on_in_the_requeued_job(self):
        run, sweep, optimize, unbroken = Desk(), Desk(), Desk(), Desk()
        jobs = {run: run.submit(f"{RUN}\necho finished", "--time=1")}
        run.freeze("bed.out/checkpoint.h5")
        jobs[sweep] = sweep.call(f"{SWEEP} --slurm -- --array=1 --time=1").stdout.strip()
        sweep.freeze("bed.out/checkpoints/*.h5")
        jobs[optimize] = optimize.submit(f"srun {OPTIMIZE}", "--time=1 --ntasks=2")
        optimize.freeze("throw.out/journals/*.journal")
        ends = {desk: int(desk.ask(job, "EndTime")[0]) for desk, job in jobs.items()}

        for command in [RUN, f"{SWEEP} --out sweep", f"{OPTIMIZE} --out optimize"]:
            unbroken.call(command)
        for desk, end in ends.items():
            until(lambda: time.time() > end - SECONDS_TO_SAVE)
            desk.signal(signal.SIGCONT)
        for desk, job in jobs.items():
            self.assertEqual(desk.finish(job), [1])
            self.assertEqual(desk.ask(job, "State"), ["COMPLETED"])
            self.assertEqual(len(desk.folders()), 1)

        self.assertEqual(run.bits("bed.out"), unbroken.bits("bed.out"))
        self.assertIn("Resumed", run.text("bed.out/run.log"))
        self.assertEqual(run.text("job.log").count("finished\n"), 1)
        self.assertEqual(sweep.text("bed.out/sweep.csv"), unbroken.text("sweep/sweep.csv"))
        self.assertEqual(optimize.text("throw.out/history.csv"), unbroken.text("optimize/history.csv"))
