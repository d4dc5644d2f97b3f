"""New puzzles beside qqwing's, and two ways to decide whether a given is needed."""

from pathlib import Path

from harness import Bench, Run, Table, seconds, times

NINES = 1000
SIXTEENS = 10

SPEED = f"""\
`generate --jobs 1 --seed 1`, beside `qqwing --generate {NINES} --one-line`. `check --minimal`
confirms every puzzle, and qqwing counts the solutions of the 9x9 ones."""

METHODS = """\
These are the times to generate one puzzle. By default, each attempt to remove a given runs presolve
and a fresh solver. With `--no-presolve`, one incremental solver holds the whole formula and takes
the givens as assumptions. Both first try swapping digits or lines, and make the same puzzles."""

KINDS = [
    ("9x9", 200, []),
    ("16x16", 3, ["--size", "16"]),
    ("9x9 diagonal", 20, ["--rules", "diagonal"]),
    ("9x9 jigsaw", 20, ["--jigsaw"]),
]


def generate(bench: Bench, count: int, *flags: str) -> Run:
    fixed = ["--jobs", "1", "--seed", "1", "--count", str(count)]
    return bench.measure([bench.binary, "generate", *fixed, *flags])


def confirm_minimal(bench: Bench, puzzles: str, count: int) -> Path:
    path = bench.scratch / "generated"
    path.write_text(puzzles)
    if bench.once([bench.binary, "check", "--minimal", path]).stdout != "minimal\n" * count:
        raise RuntimeError(f"not {count} minimal puzzles")
    return path


def speed(bench: Bench) -> Table:
    table = Table("Generating", SPEED, ["minimal puzzles", "sudoku-sat", "qqwing"])
    nines = generate(bench, NINES, "--format", "line")
    path, other = confirm_minimal(bench, nines.stdout, NINES), ""
    if qqwing := bench.peers.get("qqwing"):
        counted = bench.once([qqwing, "--solve", "--count-solutions", "--one-line"], path)
        if counted.stdout.count("is unique") != NINES:
            raise RuntimeError("qqwing finds a puzzle that is not unique")
        spent = bench.measure([qqwing, "--generate", str(NINES), "--one-line"]).cpu
        other = f"{seconds(spent)} ({times(spent / nines.cpu)})"
    table.add(f"{NINES:,} of 9x9", seconds(nines.cpu), other)
    sixteens = generate(bench, SIXTEENS, "--size", "16")
    confirm_minimal(bench, sixteens.stdout, SIXTEENS)
    table.add(f"{SIXTEENS} of 16x16", seconds(sixteens.cpu), "")
    return table


def methods(bench: Bench) -> Table:
    columns = ["minimal puzzle", "fresh presolve", "one incremental solver", "ratio"]
    table = Table("Deciding whether a given is needed", METHODS, columns)
    for name, count, flags in KINDS:
        fresh = generate(bench, count, *flags)
        incremental = generate(bench, count, *flags, "--no-presolve")
        if fresh.stdout != incremental.stdout:
            raise RuntimeError(f"the two ways make different {name} puzzles")
        each = [seconds(result.cpu / count) for result in (fresh, incremental)]
        table.add(name, *each, times(incremental.cpu / fresh.cpu))
    return table


def run(bench: Bench) -> list[Table]:
    kept = speed(bench)
    # It justifies a design, so it is only printed.
    methods(bench)
    return [kept]
