#!/usr/bin/env python3
"""Times pawl as whole processes, beside LAMMPS if it is found. Run it on an idle machine."""
import argparse
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
LAYERS = 16
RADIUS = 1e-3


@dataclass(frozen=True)
class Bed:
    across: int  # beads along each side
    steps: int
    is_mixed: bool = False  # radii from 0.5 to 1.5 mm under Hertz's law; else 1 mm and linear

    @property
    def beads(self) -> int:
        return self.across**2 * LAYERS

    @property
    def pitch(self) -> float:
        return 3.2e-3 if self.is_mixed else 2.2e-3

    @property
    def side(self) -> float:
        return self.across * self.pitch


BEDS = {"4k": Bed(16, 8000), "32k": Bed(45, 4000), "262k": Bed(128, 2500), "mixed": Bed(45, 8000, True)}


@dataclass(frozen=True)
class Measure:
    seconds: float
    peak_bytes: int
    output: str


def measure(command: list[str], budget: float) -> Measure:
    """The median time of as many runs as start within `budget` seconds."""
    environment = os.environ | {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
    times: list[float] = []
    while not times or sum(times) < budget:
        start = time.perf_counter()
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        times.append(time.perf_counter() - start)
        if done.returncode != 0:
            raise SystemExit(f"{command[0]} failed:\n{done.stderr or done.stdout}")
    peak = re.search(r"^peak (\d+)$", done.stderr, re.M)
    return Measure(statistics.median(times), 1024 * int(peak[1]) if peak else 0, done.stdout)


def write_beads(bed: Bed) -> None:
    """The same beads, on a shaken lattice, as a table for pawl and as a data file for LAMMPS."""
    draw = random.Random(1).uniform
    table, atoms, velocities = ["x,y,z,r,vx,vy,vz"], [], []
    for n in range(bed.beads):
        cell = (n % bed.across, n // bed.across % bed.across, n // bed.across**2)
        centre = [bed.pitch * (index + 0.5) + draw(-9e-5, 9e-5) for index in cell]
        radius = RADIUS * draw(0.5, 1.5) if bed.is_mixed else RADIUS
        velocity = [draw(-0.2, 0.2), draw(-0.2, 0.2), draw(-0.7, -0.3)]
        table.append(",".join(map(repr, [*centre, radius, *velocity])))
        atoms.append(" ".join(map(repr, [n + 1, 1, 2 * radius, 2500, *centre])))
        velocities.append(" ".join(map(repr, [n + 1, *velocity, 0, 0, 0])))
    Path("beads.csv").write_text("\n".join(table) + "\n")
    box = [f"0 {bed.side} xlo xhi", f"0 {bed.side} ylo yhi", f"0 {(LAYERS + 4) * bed.pitch} zlo zhi"]
    sections = ["beads", "", f"{bed.beads} atoms", "1 atom types", *box, "", "Atoms", "", *atoms, "", "Velocities", ""]
    Path("beads.data").write_text("\n".join(sections + velocities) + "\n")


def run_macro(pawl: Path, macro: Path, *options: str) -> list[str]:
    return [str(pawl), "run", str(macro), "--out", "out", "--overwrite", "--quiet", *options]


def race(pawl: Path, lammps: Path | None, name: str, cores: int) -> str:
    bed = BEDS[name]
    values = {"side": bed.side, "steps": bed.steps}
    settings = [f"--set={key}={value}" for key, value in (values | {"file": "beads.csv", "hertz": +bed.is_mixed}).items()]
    command = run_macro(pawl, HERE / "bed.macro", f"--threads={cores}", *settings)
    ours = measure(["time", "--format", "peak %M", *command], budget=5)
    height = json.loads(Path("out/summary.json").read_text())["results"]["height"]
    rate = bed.beads * bed.steps / ours.seconds / 1e6
    row = f"| {name} | {cores} | {ours.seconds:.2f} | {rate:.0f} | {ours.peak_bytes / 2**20:.0f} |"
    if lammps is None or bed.is_mixed:
        return row + " | | |"
    ranks = [str(lammps.parent / "mpirun"), "-np", str(cores)] if cores > 1 else []
    variables = [word for key, value in (values | {"file": "beads.data"}).items() for word in ("-var", key, str(value))]
    theirs = measure([*ranks, str(lammps), "-in", str(HERE / "bed.lammps"), "-log", "none", *variables], budget=5)
    their_height = float(re.findall(r"^height (\S+)", theirs.output, re.M)[-1])
    return row + f" {theirs.seconds:.1f} | {theirs.seconds / ours.seconds:.1f} | {height / their_height - 1:+.2%} |"


def time_laws(pawl: Path, cores: int) -> None:
    for law, label in enumerate(["a constant torque", "a control system's constant", "sonar's formula"]):
        seconds = measure(run_macro(pawl, HERE / "torque.macro", f"--set=law={law}"), 8).seconds
        print(f"One sphere under {label}: {100 * seconds:.0f} ns a cycle")
    print(f"Gravitation, on one core: {measure(run_macro(pawl, HERE / 'cloud.macro', '--threads=1'), 3).seconds:.2f} s")
    bed = BEDS["32k"]
    write_beads(bed)
    for extra in ["drag=0", "drag=1", "sticky=1"]:
        settings = ["--set=file=beads.csv", f"--set=side={bed.side}", f"--set={extra}", f"--threads={cores}"]
        print(f"The 32k bed with {extra}: {measure(run_macro(pawl, HERE / 'bed.macro', *settings), 8).seconds:.1f} s")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pawl", type=Path, default=HERE.parents[1] / "build" / "pawl")
    parser.add_argument("--lammps", type=Path, default=shutil.which("lmp"), help="its mpirun must lie beside it")
    parser.add_argument("--alone", action="store_true", help="leave LAMMPS out")
    parser.add_argument("--cores", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--beds", nargs="*", choices=BEDS, default=list(BEDS))
    options = parser.parse_args()
    pawl = options.pawl.resolve()
    lammps = None if options.alone or options.lammps is None else options.lammps.absolute()

    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Path("empty.macro").write_text("SET UNITS (m_kg_s)\n")
        print(f"An empty macro: {1e3 * measure(run_macro(pawl, Path('empty.macro')), 1).seconds:.1f} ms")
        print(f"262,144 particles from a loop: {measure(run_macro(pawl, HERE / 'build_loop.macro'), 2).seconds:.2f} s\n")
        time_laws(pawl, max(options.cores))
        print("| bed | cores | pawl, s | million bead-steps/s | peak MiB | LAMMPS, s | ratio | height against LAMMPS |")
        print("| --- | --: | --: | --: | --: | --: | --: | --: |")
        for name in options.beds:
            write_beads(BEDS[name])
            for cores in options.cores:
                print(race(pawl, lammps, name, cores), flush=True)


if __name__ == "__main__":
    main()
