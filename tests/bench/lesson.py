"""The experiment of Lynce and Ouaknine, and the size of the lesson page."""

import json

from harness import Bench, Table, seconds

EXPECTED = {"minimal": (0, 2_883), "efficient": (0, 2_883), "extended": (21_905, 49_151)}


def without_search(bench: Bench) -> Table:
    method = "`encodings --amo pairwise --no-search` on the 49,151 puzzles of 17-clue.txt."
    columns = ["encoding", "by unit propagation", "with failed-literal probing", "time"]
    table = Table("Puzzles solved without search", method, columns)
    flags = ["--amo", "pairwise", "--no-search", "--format", "json"]
    puzzles = bench.data / "9x9" / "17-clue.txt"
    for encoding, expected in EXPECTED.items():
        result = bench.once([bench.binary, "encodings", "--encoding", encoding, *flags, puzzles])
        row = json.loads(result.stdout)
        counts = (row["solved_by_propagation"], row["solved_by_probing"])
        if counts != expected:
            raise AssertionError(f"{encoding} solves {counts}, not {expected}")
        shares = [f"{count:,} ({count / row['boards']:.1%})" for count in counts]
        table.add(encoding, *shares, seconds(result.cpu))
    return table


def pages(bench: Bench) -> Table:
    columns = ["board", "time", "size"]
    table = Table("The lesson page", "`lesson`, with all 15 formulas in the page.", columns)
    boards = {
        "the 9x9 example": ["--size", "9"],
        "a 9x9 puzzle of top95.txt": bench.shuffled("top95.txt").read_text().split()[:1],
        "the empty 9x9 board": ["." * 81],
    }
    for name, args in boards.items():
        result = bench.measure([bench.binary, "lesson", *args])
        size = len(result.stdout.encode())
        table.add(name, seconds(result.cpu), f"{size / 1000:.0f} kB")
    return table


def run(bench: Bench) -> list[Table]:
    kept = without_search(bench)
    # Nobody chooses by it, so it is only printed.
    pages(bench)
    return [kept]
