#!/usr/bin/env python3
"""Times a step of Motes beside one of LAMMPS (Debian: lammps), from the same particles. Run it on an idle machine.

The worlds are those of `motes bench`: six species, a square that wraps, 50 neighbours within a reach of 1. LAMMPS runs
on one core with the force curves as tables. Its forces must be mutual, so it gets the mean of the matrix and its
transpose, and with that works out each pair only once. Its time is the one that it reports for its loop. That of Motes
is the wall time of a whole run less that of a run of no steps. Each is the least of several alternating rounds.
"""

import argparse
import csv
import itertools
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path

SPECIES = 6
NEIGHBOURS = 50
CORE = 0.3
DAMPING = 9.75
DT = 0.02
TABLE_ROWS = 500
# One process, with no network transport and no helper daemon.
ONE_CORE = {"OMP_NUM_THREADS": "1", "OMPI_MCA_btl": "self", "OMPI_MCA_ess_singleton_isolated": "1"}


@dataclass(frozen=True)
class Workload:
    particles: int
    strength: float
    settling_steps: int
    timed_steps: int

    @property
    def side(self) -> float:
        return math.sqrt(self.particles * math.pi / NEIGHBOURS)


WORKLOADS = {
    "even-small": Workload(10_000, 1, 0, 200),
    "even": Workload(100_000, 1, 0, 50),
    "even-large": Workload(1_000_000, 1, 0, 12),
    "clustered": Workload(10_000, 10, 1000, 100),
}


def call(command: list[str], folder: Path) -> str:
    finished = subprocess.run(
        command, cwd=folder, env=os.environ | ONE_CORE, capture_output=True, text=True, check=False
    )
    if finished.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{finished.stdout[-1000:]}{finished.stderr}")
    return finished.stdout


def scene_text(workload: Workload) -> str:
    text = f"""
        [world]
        size = [{workload.side}, {workload.side}]
        damping = {DAMPING}
        [time]
        dt = {DT}
        [forces]
        strength = {workload.strength}
        repulsion_radius = {CORE}
        attraction_radius = 1
        """
    for index in range(SPECIES):
        text += f"[[species]]\ncount = {(workload.particles + index) // SPECIES}\nradius = 0.02\n"
    return text


def table_text(title: str, attraction: float, strength: float) -> str:
    """Rows are evenly spaced in squared distance, as LAMMPS keeps them. A positive force repels."""
    nearest = 1e-9
    # LAMMPS interpolates force over distance, which has no bound at 0, so the first row has no force.
    lines = ["", title, f"N {TABLE_ROWS} RSQ {nearest} 1", "", f"1 {nearest} 0 0"]
    for row in range(1, TABLE_ROWS):
        distance = math.sqrt(row / (TABLE_ROWS - 1))
        if distance < CORE:
            pull = distance / CORE - 1
        else:
            pull = attraction * 2 * min(distance - CORE, 1 - distance) / (1 - CORE)
        lines.append(f"{row + 1} {distance} 0 {-strength * pull}")
    return "\n".join(lines) + "\n"


def write_atoms(workload: Workload, folder: Path) -> None:
    with open(folder / "start.csv", newline="", encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    with open(folder / "start.data", "w", encoding="utf-8") as data:
        data.write(f"Motes\n\n{len(rows)} atoms\n{SPECIES} atom types\n")
        data.write(f"0 {workload.side} xlo xhi\n0 {workload.side} ylo yhi\n-1 1 zlo zhi\n\nAtoms\n\n")
        for number, row in enumerate(rows, 1):
            data.write(f"{number} {int(row['species']) + 1} {row['x']} {row['y']} 0\n")
        data.write("\nVelocities\n\n")
        for number, row in enumerate(rows, 1):
            data.write(f"{number} {row['vx']} {row['vy']} 0\n")


def write_lammps_script(workload: Workload, folder: Path) -> None:
    matrix = tomllib.loads((folder / "scene.toml").read_text(encoding="utf-8"))["forces"]["matrix"]
    tables = ""
    coefficients = ""
    for a, b in itertools.combinations_with_replacement(range(SPECIES), 2):
        tables += table_text(f"pair_{a}_{b}", (matrix[a][b] + matrix[b][a]) / 2, workload.strength)
        coefficients += f"pair_coeff {a + 1} {b + 1} curves.table pair_{a}_{b}\n"
    script = f"""
        dimension 2
        atom_modify sort 100 0.5
        read_data start.data
        mass * 1
        pair_style table linear {TABLE_ROWS}
        {coefficients}
        neighbor 0.2 bin
        neigh_modify delay 0 one 10000 page 200000
        fix motion all nve
        fix damping all viscous {DAMPING}
        fix plane all enforce2d
        timestep {DT}
        thermo_style custom step
        run {workload.timed_steps}
        """
    (folder / "curves.table").write_text(tables, encoding="utf-8")
    (folder / "script.lmp").write_text(script, encoding="utf-8")


def prepare(motes: str, workload: Workload, folder: Path) -> None:
    (folder / "sketch.toml").write_text(scene_text(workload), encoding="utf-8")
    for source, steps, output in [
        ("sketch.toml", workload.settling_steps, "start.motes"),
        ("start.motes", 0, "start.csv"),
        ("start.motes", 0, "scene.toml"),
    ]:
        call([motes, "run", source, "--steps", str(steps), "--out", output], folder)
    write_atoms(workload, folder)
    write_lammps_script(workload, folder)


def lammps_seconds(folder: Path) -> float:
    output = call(["lmp", "-in", "script.lmp", "-log", "none"], folder)
    loop = re.search(r"Loop time of (\S+) on 1 procs", output)
    if loop is None:
        sys.exit(f"LAMMPS reported no loop time:\n{output[-1000:]}")
    return float(loop[1])


def motes_seconds(motes: str, steps: int, threads: int, folder: Path) -> float:
    start = time.perf_counter()
    call([motes, "run", "start.motes", "--steps", str(steps), "--threads", str(threads), "--out", "end.toml"], folder)
    return time.perf_counter() - start


def compare(motes: str, name: str, rounds: int, threads: int) -> str:
    """A row of the table."""
    workload = WORKLOADS[name]
    steps = workload.timed_steps
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        prepare(motes, workload, folder)
        timings = [
            (
                lammps_seconds(folder),
                motes_seconds(motes, 0, 1, folder),
                motes_seconds(motes, steps, 1, folder),
                motes_seconds(motes, steps, threads, folder),
            )
            for _ in range(rounds)
        ]
    lammps, overhead, alone, together = (min(column) * 1000 / steps for column in zip(*timings))
    alone -= overhead
    together -= overhead
    return (
        f"| {name} | {workload.particles:,} | {lammps:.2f} | {alone:.2f} | {lammps / alone:.1f} "
        f"| {together:.2f} | {alone / together:.2f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("motes", nargs="?", default="build/release/motes", help="default: %(default)s")
    parser.add_argument("--workload", choices=WORKLOADS, action="append", help="may be repeated; default: all")
    parser.add_argument("--rounds", type=int, default=3, help="default: %(default)s")
    parser.add_argument("--threads", type=int, default=2, help="for the last two columns; default: %(default)s")
    arguments = parser.parse_args()
    motes = shutil.which(arguments.motes)
    if motes is None:
        parser.error(f"there is no program at {arguments.motes}; build it with ./run build")
    if shutil.which("lmp") is None:
        parser.error("LAMMPS's program lmp is missing (on Debian: lammps)")
    if arguments.rounds < 1 or arguments.threads < 1:
        parser.error("--rounds and --threads must be at least 1")

    print(f"| Workload | Particles | LAMMPS ms | Motes ms | Times LAMMPS | ms on {arguments.threads} threads | Gain |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name in arguments.workload or WORKLOADS:
        print(compare(os.path.abspath(motes), name, arguments.rounds, arguments.threads), flush=True)


if __name__ == "__main__":
    main()
