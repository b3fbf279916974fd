import { expect, it } from "vitest";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { builtInCases, failures } from "./support/suites.ts";
import { alteredHost } from "./support/wrappers.ts";

const lines = (reply) => ({ reply });
const rewrites = (pattern, text) => lines((reply) => reply.map((line) => line.replace(pattern, text)));
const drops = (pattern) => lines((reply) => reply.filter((line) => !pattern.test(line)));
const misreads = (pattern, text) => ({ request: (line) => line.replace(pattern, text) });
const ignores = (pattern) => misreads(pattern, "");

/** What is wrong with the host, how, and a case that must notice. */
const BROKEN = [
  ["rounds to hundredths", rewrites(/(\.\d\d)\d\b/g, "$1"), "wire/reals-in-replies"],
  ["truncates where it should round", rewrites(/\.667\b/g, ".666"), "wire/reals-in-replies"],
  ["writes trailing zeros", rewrites(/^(rect \d+) /, "$1.0 "), "wire/colours-and-alphas"],
  ["writes colours in capitals", rewrites(/#[0-9a-f]{6}/, (hex) => hex.toUpperCase()), "wire/colours-and-alphas"],
  ["escapes other scripts", rewrites(/é/g, "\\u00e9"), "wire/quoting-in-replies"],
  ["keeps the CR of a request", misreads(/\r$/, "?"), "wire/cr-before-lf-is-dropped"],
  ["says ok for a failure", rewrites(/^fail .*/, "ok"), "wire/template-errors-are-not-fails"],
  ["drops unclip", drops(/^unclip/), "drawing/clips-replace-one-another"],
  ["drops rings", drops(/^ring/), "drawing/every-kind-of-line"],
  ["drops the end line", drops(/^end$/), "drawing/gradients-are-bands"],
  [
    "draws rectangles twice",
    lines((reply) => reply.flatMap((line) => (line.startsWith("rect") ? [line, line] : line))),
    "drawing/every-kind-of-line",
  ],
  [
    "paints back to front",
    lines((reply) => (reply.at(-2) === "end" ? [reply[0], ...reply.slice(1, -2).reverse(), "end", "ok"] : reply)),
    "drawing/z-index-opacity-and-clips",
  ],
  ["drops sounds", drops(/^sound/), "events/every-kind-in-the-order-it-happened"],
  ["drops misses", drops(/^miss/), "events/miss-is-said-once-a-class-and-name"],
  ["merges equal events", lines((reply) => [...new Set(reply)]), "controls/range-limits"],
  [
    "writes events inside the frame",
    lines((reply) => (reply.includes("end") ? [...reply.slice(0, -1).filter((l) => l !== "end"), "end", "ok"] : reply)),
    "events/set-is-kept-over-the-model",
  ],
  ["puts errors on line 0", rewrites(/^(err "[^"]*") \d+/, "$1 0"), "events/errors-are-said-once-until-a-load"],
  ["leaves out a style line", drops(/^style gap/), "inspection/box-gives-every-style-line"],
  ["ignores the scale", misreads(/^(viewport \S+ \S+) \S+/, "$1"), "requests/viewport-and-its-default-scale"],
  ["ignores the font", ignores(/^font .*/), "requests/font-measures-text"],
  ["ignores shift", ignores(/^input shift .*/), "requests/input-lifetimes"],
  ["swaps right and middle", misreads(/^(input pointer \S+ \S+) 2$/, "$1 4"), "requests/pointer-button-mask"],
  ["turns the wheel the wrong way", misreads(/^input wheel -/, "input wheel "), "scrolling/wheel-moves-forty-pixels"],
  ["ignores reset", ignores(/^reset$/), "repairs/reset-forgets-set-values"],
  ["ignores the language", ignores(/^locale .*/), "languages/which-po-entries-count"],
  [
    "shows hover a frame early",
    {
      ask: (ask) => async (request) => {
        if (request.startsWith("frame")) await ask(request);
        return ask(request);
      },
    },
    "pointer/hover-shows-a-frame-late",
  ],
];

const cases = builtInCases(transcriptFormat, "spec");
const named = (name) => cases.filter((testCase) => testCase.name === name);

it.each(BROKEN)("fails a host that %s", async (_, fault, name) => {
  expect(await failures(named(name), alteredHost({}))).toEqual([]);
  expect(await failures(named(name), alteredHost(fault))).toEqual([name]);
});

it.each([
  ["spec", "engine"],
  ["engine", "spec"],
])("fails a host of the other dialect on every case of a %s row", async (dialect, other) => {
  const rows = builtInCases(transcriptFormat, dialect, ["dialects/"]);
  expect(await failures(rows, alteredHost({}, other))).toEqual(rows.map(({ name }) => name));
});
