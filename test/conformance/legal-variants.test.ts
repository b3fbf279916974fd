import { describe, expect, it } from "vitest";
import { findCases } from "../../conformance/suite/find-cases.ts";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { robotScriptFormat } from "../../conformance/suite/robot/read-script.ts";
import { selectCases } from "../../conformance/suite/select-cases.ts";
import { builtInCases, failures } from "./support/suites.ts";
import { alteredGame, alteredHost } from "./support/wrappers.ts";

// Each variant does something that its protocol document leaves open in another way than we do. With it comes a case of
// another origin that it must fail, which shows that the variant really differs.

const eachLine = (pattern, text) => ({ reply: (lines) => lines.map((line) => line.replace(pattern, text)) });
const OTHER_DEFAULTS =
  " screen { color: #dddddd; font-size: 18; line-height: 1.5 } button { padding: 2 } img { width: 30; height: 30 }";

const HOSTS = [
  ["words its refusals differently", eachLine(/^fail .*/s, 'fail "no"'), "dialects/bad-number-is-named"],
  [
    "words its errors differently",
    eachLine(/^(err "[^"]*" \d+ 0) .*/s, '$1 "wrong"'),
    "dialects/errors-point-at-the-mistake",
  ],
  [
    "puts spaces in the JSON of events",
    eachLine(/(?<=^(?:call|set) "\w+" "\w+" ).*/s, (json) =>
      json.replace(/"(?:[^"\\]|\\.)*"|[,:]/g, (part) => (part.length > 1 ? part : `${part} `)),
    ),
    "events/json-has-no-spaces-and-keeps-key-order",
  ],
  ["has other keys", eachLine(/^(node \d+ \d+|box) "/, '$1 "key:'), "dialects/words-have-a-key"],
  [
    "counts specificity differently",
    eachLine(/^(rule "[^"]*" \d+ \d+)/, "$1000"),
    "inspection/default-sheet-comes-first",
  ],
  [
    "has another default sheet",
    {
      request: (line) => line.replace(/^(load\s+\S+\s+"(?:[^"\\]|\\.)*"\s+"(?:[^"\\]|\\.)*)"/, `$1${OTHER_DEFAULTS}"`),
      ...eachLine(/^rule "the default sheet" \d+/, 'rule "the default sheet" 99'),
    },
    "inspection/tree-lists-every-kind",
  ],
  [
    "writes kinds of line and styles that version 1 lacks",
    {
      reply: (lines) =>
        lines.flatMap((line) => {
          if (line.startsWith("style gap")) return [line, "style cursor pointer"];
          return line.startsWith("ok") ? ["took 3", line] : line;
        }),
    },
  ],
];

const eachAnswer = (change) => ({
  answer: (file) =>
    file.replace(/(?<=^STATUS: OK\r?\n)[\s\S]*?(?=^===)/gm, (body) => {
      // What a game's own commands answer is fixed by the conformance app.
      if (/^(EVENT|SIGNAL|text|framesDown):|^$/.test(body)) return body;
      return change(body.split(/(?<=\n)/)).join("");
    }),
});
const inAnswers = (pattern, text) => ({ answer: (file) => file.replace(pattern, text) });
const DOCUMENTED = /^MSG: (window (not found|closed)|(button|key) is (already|not) down)/;

const GAMES = [
  [
    "words its errors differently",
    inAnswers(/^MSG: (?!out of order)[^\r\n]*/gm, (line) =>
      DOCUMENTED.test(line) ? line : (line.match(/^MSG: virtual input is off: /)?.[0] ?? "MSG: ").concat("no"),
    ),
  ],
  ["ends its lines with CRLF", inAnswers(/\r?\n/g, "\r\n")],
  [
    "adds a field to its answers",
    eachAnswer((lines) => [...lines, lines.at(-1).replace(/.*/, "tookMs: 0.25")]),
    "app/ui/hittest",
  ],
  [
    "gives its fields in another order",
    eachAnswer((lines) => (lines.every((line) => /^[a-z]\w*:/.test(line)) ? lines.toReversed() : lines)),
    "app/ui/element-geometry",
  ],
  ["indents by four spaces", inAnswers(/^ +/gm, "$&$&"), "app/ui/tree-lines"],
  ["numbers its tickets in tens", inAnswers(/^ticket: \d+/gm, "$&0"), "any-game/input/operations-and-tickets"],
  [
    "has other names for what the document does not name",
    inAnswers(/^(hit|hitClass|chain|modal|SCENE|TEX):|(?<=status: )\w+/gm, (word) => `the${word}`),
    "app/scenes/list",
  ],
  [
    "has other key codes",
    inAnswers(/(?<=^(?:EVENT: key\w+|SIGNAL: KBD\\KEY\w+) )\d+/gm, "$&0"),
    "app/keys/codes-and-tags",
  ],
];

/** All the variants at once. A case that one of them fails is failed by this too. */
const together = (variants) =>
  Object.fromEntries(
    ["request", "reply", "answer"].map((part) => [
      part,
      (value) => variants.reduce((result, [, variant]) => variant[part]?.(result) ?? result, value),
    ]),
  );

describe.each([
  ["host", transcriptFormat, alteredHost, HOSTS],
  ["game", robotScriptFormat, alteredGame, GAMES],
])("a legal %s", (_, format, altered, variants) => {
  it.each(["spec", "engine", "latest"])(
    "that differs in every way passes the document's cases in %s",
    async (dialect) => {
      const cases = selectCases(findCases(format), { dialect, origin: ["document"] });
      expect(cases.length).toBeGreaterThan(35);
      expect(await failures(cases, altered(together(variants), dialect))).toEqual([]);
    },
  );

  it.each(variants.filter(([, , witness]) => witness))("that %s is told from ours", async (_, variant, witness) => {
    expect(await failures(builtInCases(format, "spec", [witness]), altered(variant))).toContain(witness);
  });
});

it.each(["spec", "engine"])("still offers those later features in the %s dialect", async (dialect) => {
  const names = ["requests/hold-forces-a-pseudo-class", "requests/holds-add-up-and-outlive-a-load"];
  const places = [...names, "styles/text-transform-and-letter-spacing", `${import.meta.dirname}/later-features`];
  expect(await failures(findCases(transcriptFormat, places), alteredHost({}, dialect))).toEqual([]);
});
