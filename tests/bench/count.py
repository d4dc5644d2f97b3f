"""Counting, beside tdoku and Interactive Sudoku Solver."""

import json
from pathlib import Path

from harness import Bench, Table, seconds, times

METHOD = """\
We run `count --jobs 1`, and both programs must agree on the count. The two classic boards are
counted to the end, including start-up. The drafts are counted to {limit:,}, without start-up. The
peer is timed inside node once it is warm, and our time is the mean over {copies} copies in
one file."""
CLASSIC = {
    ".........4.........2...........5.4.7......3....1.9....3..4..2...5.1........8.6...": 9_408_155,
    ".........4.........2...........5.4.7......3....1.9.......4..2...5.1........8.6...": 134290897,
}
ISS_NAMES = {
    "ARROW": "Arrow",
    "DIFFERENCE": "WhiteDot",
    "RATIO": "BlackDot",
    "RENBAN": "Renban",
    "THERMOMETER": "Thermo",
}
DRAFT_LIMIT = 30_000
PEER_CAP = 30
COPIES = 5
GRIDS_9X9 = 6_670_903_752_021_072_936_960
"""Felgenhauer and Jarvis, "Enumerating possible Sudoku grids" (2005)."""


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise RuntimeError(f"counted {found}, not {wanted}")


def classic(bench: Bench, tdoku: Path, table: Table) -> None:
    path = bench.scratch / "board"
    for board, total in CLASSIC.items():
        path.write_text(f"{board}\n")
        ours = bench.measure([bench.binary, "count", "--jobs", "1", "--limit", "none", path])
        peer = bench.measure([tdoku, str(total + 1)], path)
        expect([int(ours.stdout), int(peer.stdout.split(":")[1])], [total, total])
        ratio = times(peer.cpu / ours.cpu)
        table.add(f"{total:,} solutions", seconds(ours.cpu), f"tdoku {seconds(peer.cpu)}", ratio)


def in_iss_words(rule: str) -> str:
    """A rule of a draft, which has no givens, as the peer writes it."""
    name, *words = rule.replace("=", "").upper().split()
    if name in ISS_NAMES:
        return "~".join([f".{ISS_NAMES[name]}", *words])
    clue, first, second = words[:3]
    line = first[:2] if first[:2] == second[:2] else first[2:]
    return {
        "SANDWICH": f".Sandwich~{clue}~{line}",
        "SKYSCRAPER": f".Skyscraper~{line}~{'~' if first > second else ''}{clue}",
    }[name]


def drafts(bench: Bench, iss: Path, table: Table) -> None:
    path, script = bench.scratch / "draft", Path(__file__).with_name("iss.mjs")
    for draft in sorted((bench.data / "variants" / "drafts").glob("*.sudoku")):
        flags = ["--jobs", "1", "--limit", str(DRAFT_LIMIT)]
        run = bench.measure([bench.binary, "count", *flags, *[str(draft)] * COPIES])
        expect(run.stdout.split(), [f"{DRAFT_LIMIT}+"] * COPIES)
        rules = draft.read_text().splitlines()[12:]
        # The earlier copies warm the peer.
        path.write_text(("".join(map(in_iss_words, rules)) + "\n") * COPIES)
        timed = bench.once(["node", script, iss, str(PEER_CAP), "1", str(DRAFT_LIMIT)], path)
        peer, ours = json.loads(timed.stdout.splitlines()[-1]), run.cpu / COPIES
        expect(peer["count"], DRAFT_LIMIT)
        ratio = times(peer["seconds"] / ours)
        table.add(f"draft: {draft.stem}", seconds(ours), f"ISS {seconds(peer['seconds'])}", ratio)


def empty_boards(bench: Bench, table: Table) -> None:
    six = bench.measure([bench.binary, "count", "--limit", "none", "." * 36])
    expect(int(six.stdout), 28_200_960)
    table.add("the empty 6x6", seconds(six.cpu), "", "")
    nine = bench.measure([bench.binary, "count", "--estimate", "--format", "json", "." * 81])
    error = json.loads(nine.stdout)["estimate"] / GRIDS_9X9 - 1
    table.add(f"`--estimate` of the empty 9x9, off by {error:+.1%}", seconds(nine.cpu), "", "")


def run(bench: Bench) -> list[Table]:
    method = METHOD.format(limit=DRAFT_LIMIT, copies=COPIES)
    table = Table("Counting", method, ["job", "sudoku-sat", "peer", "speed"])
    if tdoku := bench.peers.get("tdoku"):
        classic(bench, tdoku, table)
    if iss := bench.peers.get("iss"):
        drafts(bench, iss, table)
    empty_boards(bench, table)
    return [table]
