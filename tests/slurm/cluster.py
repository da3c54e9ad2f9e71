"""What the Slurm tests share. They run under with_slurm, and drive the program that the variable PAWL names."""

import json
import os
import shlex
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import h5py

PAWL = os.path.abspath(os.environ["PAWL"])
PATIENCE = 100  # seconds; only a hang takes this long

THROW = """SET UNITS (m_kg_s)
PARAMETER angle = 0.3
PARAMETER label = "none"
PARAMETER steps = 100
SET GRAVITY (0, -10, 0)
CREATE OBJECT (ball, SPHERE, 0, 0, 0, 0.1, VELOCITY = 10 * (COS(angle), SIN(angle), 0))
RECORD (place, POSITION(ball))
RUN (2 * SIN(angle), METHOD = EXPLICIT, STEP = 1 / steps, RECORD_EVERY = 0.1)
RESULT (range, POSITION.X(ball))
"""
BED = """SET UNITS (m_kg_s)
PARAMETER duration = 0.3
SET GRAVITY (0, 0, -9.81)
SET CONTACT (LINEAR, STIFFNESS = 1000)
CREATE OBJECT (floor, PLANE, 0, 0, 0, 0, 0, 1)
CREATE CLUSTER (bed, DENSITY = 2500)
FOR n = 0 TO 1999
  LET cell = (MOD(n, 20), MOD(FLOOR(n / 20), 20), FLOOR(n / 400) + 0.5)
  ADD PARTICLE (bed, 0.0022 * cell, 0.001, VELOCITY = (RANDOM(-0.2, 0.2), RANDOM(-0.2, 0.2), -0.5))
END FOR
RECORD (centre, POSITION(bed))
RUN (duration)
RESULT (grain, POSITION(bed[1234]))
"""


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (answer := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return answer


class Desk:
    """A user's folder, with both macros."""

    def __init__(self):
        self.path = Path(tempfile.mkdtemp())  # with_slurm takes it away
        (self.path / "throw.macro").write_text(THROW)
        (self.path / "bed.macro").write_text(BED)

    def call(self, command, status=0, **variables):
        words = shlex.split(command) if isinstance(command, str) else command
        environment = {**os.environ, "PATH": f"{os.path.dirname(PAWL)}:{os.environ['PATH']}", **variables}
        environment.pop("OMP_NUM_THREADS", None)
        done = subprocess.run(words, cwd=self.path, env=environment, capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode == status, f"status {done.returncode} of {command}\n{done.stderr}"
        return done

    def submit(self, script, options=""):
        words = ["sbatch", "--parsable", "--output=job.log", "--open-mode=append", *shlex.split(options)]
        return self.call([*words, "--wrap", script]).stdout.strip()

    def ask(self, job, field):
        """One answer for each element of the job."""
        command = f"squeue --noheader --array --states=all --jobs={job} --Format={field}"
        return self.call(command, SLURM_TIME_FORMAT="%s").stdout.split()

    def finish(self, job):
        """Waits for the job to end, and tells how often each of its elements was requeued."""
        until(lambda: not set(self.ask(job, "State")) - {"COMPLETED", "FAILED", "TIMEOUT", "CANCELLED"})
        return sorted(map(int, self.ask(job, "RestartCnt")))

    def freeze(self, pattern):
        """Halts the pawl processes of this folder once a file shows them to be at work, so that none can finish."""
        until(lambda: any(self.path.glob(pattern)))
        self.signal(signal.SIGSTOP)

    def signal(self, number):
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if os.path.samefile(process / "exe", PAWL) and os.path.samefile(process / "cwd", self.path):
                    os.kill(int(process.name), number)
            except OSError:
                pass  # it has just ended

    def text(self, name):
        return (self.path / name).read_text()

    def folders(self):
        return sorted(entry.name for entry in self.path.iterdir() if entry.is_dir())

    def bits(self, folder):
        """All that a finished run has to say."""
        summary = json.loads(self.text(f"{folder}/summary.json"))
        assert summary["status"] == "ok", self.text("job.log")
        with h5py.File(self.path / folder / "results.h5") as file:
            series = {name: values[()].tobytes() for name, values in file["series"].items()}
        fingerprints = [line for line in self.text(f"{folder}/run.log").splitlines() if "fingerprint" in line]
        return summary["results"], summary["cycles"], series, fingerprints[-1]
