// Times Interactive Sudoku Solver, warm: `node iss.mjs CHECKOUT CAP REPEATS MOST < PUZZLES`.
//
// Each line is a puzzle in that solver's own text. A first pass gives every puzzle a moment, so that
// node has compiled all of the solver. The second pass counts each one's solutions up to MOST, and
// prints a JSON object: the count, which is null if it took CAP seconds, and the median CPU seconds
// from text to count.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const WARM_UP_SECONDS = 0.03;
/** A puzzle that takes longer is timed only once. */
const SLOW_SECONDS = 0.1;
/** The clock is read after two to the power of this many steps of the search. */
const LOG_STEPS_BETWEEN_POLLS = 10;

const [checkout, cap, repeats, most] = process.argv.slice(2);

// The solver is written for a browser's worker, and looks for these.
Object.assign(globalThis, { self: globalThis, VERSION_PARAM: "" });

/** @param {string} path */
const load = (path) => import(pathToFileURL(resolve(checkout, path)).href);
const { SudokuParser } = await load("js/sudoku_parser.js");
const { SudokuBuilder } = await load("js/solver/sudoku_builder.js");

class Timeout extends Error {}

/**
 * @param {string} text
 * @param {number} limit in seconds
 * @returns {{count: number | null, seconds: number}}
 */
function timedCount(text, limit) {
  const start = process.cpuUsage();
  const elapsed = () => {
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  };
  const solver = SudokuBuilder.build(SudokuParser.parseText(text));
  solver.setProgressCallback(() => {
    if (elapsed() > limit) throw new Timeout();
  }, LOG_STEPS_BETWEEN_POLLS);
  try {
    return { count: solver.countSolutions(Number(most)), seconds: Math.min(elapsed(), limit) };
  } catch (error) {
    if (error instanceof Timeout) return { count: null, seconds: limit };
    throw error;
  }
}

const puzzles = readFileSync(0, "utf8").trim().split("\n");
for (const puzzle of puzzles) {
  timedCount(puzzle, WARM_UP_SECONDS);
}
for (const puzzle of puzzles) {
  const runs = [timedCount(puzzle, Number(cap))];
  while (runs.length < Number(repeats) && runs[0].seconds < SLOW_SECONDS) {
    runs.push(timedCount(puzzle, Number(cap)));
  }
  runs.sort((a, b) => a.seconds - b.seconds);
  console.log(JSON.stringify(runs[runs.length >> 1]));
}
