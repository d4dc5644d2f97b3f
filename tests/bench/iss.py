"""Variant puzzles, beside Interactive Sudoku Solver.

`ISS_CAP=1` in the environment lowers the cap from 5 s, for a quicker run.
"""

import json
import math
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import iss_seeded
from harness import Bench, Command, Run, Table, geometric_mean, seconds, times

CAP = float(os.environ.get("ISS_CAP", "5"))
BATCH_SECONDS = 0.05
"""A batch has enough copies to take about this long."""
HARD_SECONDS = 0.1
FAR_BEHIND_SECONDS, FAR_BEHIND_FACTOR = 0.02, 5
SEEDS = range(3)
REFUSED, TIMED_OUT = 2, 124
"""Exit codes of sudoku-sat and of `timeout`. Unlike `--timeout`, that does not slow the search."""

OWN_VARIABLES = {"Var", "ChaosConstruction", "ConnectedValues"}
"""The peer's rules that bring unknowns besides the digits."""
ALSO_BEYOND_DIGITS = {"How Shall We Split This?", "Sums and Differences", "250!"}
MISCOUNTED = "0-indexed: Sums and indexing"
"""The peer finds fewer than two solutions of this one, whose digits start at 0."""

METHOD = f"""\
`count --limit 2 --jobs 1` and Interactive Sudoku Solver (ISS) count the solutions of each
puzzle of iss.tsv, and of seeded puzzles whose clues are read off a solved grid. Both start from
the same text, and must agree. The times are geometric means of CPU time, without start-up: the
peer is first warmed on all the puzzles in one process, and our time is the mean over up to 100
copies in one file. A run that takes over {CAP:g} s counts as {CAP:g} s. The row for two cores
has `--jobs 2` and our wall clock."""


@dataclass(frozen=True)
class Puzzle:
    name: str
    text: str
    level: str
    """`easy`, `hard` or empty as in iss.tsv, or else `seeded` or `beyond digits`."""


@dataclass(frozen=True)
class Timing:
    count: int | None
    """The number of solutions up to two, or None at the cap."""
    seconds: float
    by_presolve: bool = False


@dataclass(frozen=True)
class Race:
    puzzle: Puzzle
    ours: Timing
    peer: Timing

    @property
    def is_hard(self) -> bool:
        return max(self.ours.seconds, self.peer.seconds) > HARD_SECONDS

    @property
    def is_far_behind(self) -> bool:
        return self.ours.seconds > max(FAR_BEHIND_SECONDS, FAR_BEHIND_FACTOR * self.peer.seconds)


def puzzles(data: Path) -> list[Puzzle]:
    found = []
    for line in (data / "variants" / "iss.tsv").read_text().splitlines():
        name, text, _, rules, level = line.split("\t")
        kinds = set(rules.split(","))
        has_extra_cells = "Doppelganger" in kinds and name != "Doppelganger"
        if kinds & OWN_VARIABLES or has_extra_cells or name in ALSO_BEYOND_DIGITS:
            level = "beyond digits"
        found.append(Puzzle(name, text, level))
    return found + [Puzzle(name, text, "seeded") for name, text in iss_seeded.puzzles(SEEDS)]


def count(bench: Bench, puzzle: Puzzle, cap: float, copies: int = 1, jobs: int = 1) -> Run:
    path = bench.scratch / "copies"
    path.write_text(f"{puzzle.text}\n" * copies)
    flags = ["--limit", "2", "--jobs", str(jobs), "--format", "json", "--stats"]
    command: Command = ["timeout", str(cap), bench.binary, "count", *flags, path]
    return bench.once(command, codes=(0, REFUSED, TIMED_OUT))


def ours(bench: Bench, puzzle: Puzzle, start_up: float) -> Timing:
    """A puzzle that is refused counts as one that reached the cap."""
    first = count(bench, puzzle, CAP)
    if first.code != 0:
        return Timing(None, CAP)
    copies = min(100, math.ceil(BATCH_SECONDS / max(first.cpu - start_up, first.cpu / 10)))
    batch = count(bench, puzzle, CAP, copies) if copies > 1 else first
    # Start-up varies, so no more than half of a run is taken to be that.
    spent = batch.cpu - min(start_up, batch.cpu / 2)
    by_presolve = "reached the solver: 0" in first.stderr
    return Timing(json.loads(first.stdout)["count"], min(CAP, spent / copies), by_presolve)


def peer(bench: Bench, iss: Path, all_puzzles: list[Puzzle]) -> list[Timing]:
    scratch = bench.scratch / "peer"
    scratch.mkdir(exist_ok=True)
    path, script = scratch / "puzzles", Path(__file__).with_name("iss.mjs")
    path.write_text("".join(f"{puzzle.text}\n" for puzzle in all_puzzles))
    command: Command = ["node", script, iss, str(CAP), str(bench.repeats), "2"]
    lines = replace(bench, scratch=scratch).once(command, path).stdout.splitlines()
    return [Timing(**json.loads(line)) for line in lines]


def race_all(bench: Bench, iss: Path) -> list[Race]:
    """The two sides run at the same time, each on one core."""
    all_puzzles = puzzles(bench.data)
    solved = Puzzle("solved", "1243342143122134", "")
    start_up = min(count(bench, solved, CAP).cpu for _ in range(5))
    with ThreadPoolExecutor() as pool:
        others = pool.submit(peer, bench, iss, all_puzzles)
        own = [ours(bench, puzzle, start_up) for puzzle in all_puzzles]
    races = [Race(*race) for race in zip(all_puzzles, own, others.result(), strict=True)]
    for race in races:
        name, counts = race.puzzle.name, (race.ours.count, race.peer.count)
        print(f"  {name}: {seconds(race.ours.seconds)}, ISS {seconds(race.peer.seconds)}")
        if None not in counts and counts[0] != counts[1] and race.puzzle.name != MISCOUNTED:
            raise RuntimeError(f"{name}: {counts[0]} solutions, but the peer has {counts[1]}")
    return races


def on_two_cores(bench: Bench, race: Race) -> Race:
    wall = count(bench, race.puzzle, CAP, jobs=2).wall
    return replace(race, ours=replace(race.ours, seconds=min(CAP, wall)))


def is_missed(bench: Bench, race: Race) -> bool:
    """Whether the peer settles the puzzle within the cap, and we do not within twice the cap."""
    is_ahead = race.peer.count is not None and race.ours.count is None
    return is_ahead and count(bench, race.puzzle, 2 * CAP).code != 0


def run(bench: Bench) -> list[Table]:
    iss = bench.peers.get("iss")
    if not iss:
        return []
    races = race_all(bench, iss)

    def at_level(*levels: str) -> list[Race]:
        return [race for race in races if race.puzzle.level in levels]

    table = Table("Variants", METHOD, ["puzzles", "sudoku-sat", "ISS", "ratio"])

    def add_means(label: str, group: list[Race]) -> None:
        own = geometric_mean(race.ours.seconds for race in group)
        other = geometric_mean(race.peer.seconds for race in group)
        table.add(label.format(len(group)), seconds(own), seconds(other), times(other / own))

    plain, beyond = at_level("easy", "hard", ""), at_level("beyond digits")
    add_means("the {} of iss.tsv whose only unknowns are digits", plain)
    add_means("of those, the {} that have no level in the file", at_level(""))
    settled = sum(race.ours.by_presolve for race in plain)
    table.add(f"how many of the {len(plain)} presolve settles alone", str(settled), "", "")
    hard = [race for race in plain if race.is_hard]
    add_means(f"the {{}} that take either side over {HARD_SECONDS} s", hard)
    add_means("the same {} on two cores", [on_two_cores(bench, race) for race in hard])
    behind = sum(race.is_far_behind for race in plain)
    slow = f"over {seconds(FAR_BEHIND_SECONDS)} and {FAR_BEHIND_FACTOR} times the peer"
    table.add(f"how many take {slow}", str(behind), "", "")
    add_means("{} seeded puzzles", at_level("seeded"))
    add_means("the {} with shading, unknown regions or large state machines", beyond)
    missed = sum(is_missed(bench, race) for race in beyond)
    label = f"of those, settled by the peer in {CAP:g} s and not by us in {2 * CAP:g}"
    table.add(label, str(missed), "", "")
    return [table]
