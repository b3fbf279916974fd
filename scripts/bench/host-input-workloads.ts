import { overStdio, shown, times } from "./host-workloads.ts";
import { request } from "./subjects.ts";
import type { Workload } from "./workload.ts";

const CELL = 10;
const COLUMNS = 100;
const cells = (count: number, cell: string): string =>
  `<row wrap="wrap" w="${CELL * COLUMNS}"><each in="{range(${count})}">${cell}</each></row>`;
const pointerOn = (cell: number, buttons: number): string =>
  `input pointer ${(cell % COLUMNS) * CELL + 1} ${Math.floor(cell / COLUMNS) * CELL + 1} ${buttons}`;

const FIELD = '<input type="text" autofocus maxlength="1000000" value="{text}" on-change="set text = event.value"/>';
const form = (rest: string, text: string): string[] =>
  shown(`<div>${FIELD}${rest}</div>`, ".ui-field { flex-direction: row }", { text });
const click = (x: number, y: number, button: number): string[] =>
  [button, 0].flatMap((held) => [`input pointer ${x} ${y} ${held}`, "frame"]);

const inLatest: typeof overStdio = (label, size, storyOf) => overStdio(label, size, storyOf, ["--dialect", "latest"]);

export const HOST_INPUT_WORKLOADS: readonly Workload[] = [
  // The cells draw nothing. If they did, each of the N replies would have N lines, whatever the host did.
  inLatest("stdio: blank siblings, a click on each", 3000, (count) => ({
    setup: shown(cells(count, `<div w="${CELL}" h="${CELL}" on-click="hit(index)"/>`), "", {}),
    round: () => ({
      lines: times(count, (cell) => [pointerOn(cell, 1), "frame", pointerOn(cell, 0), "frame"]).flat(),
      shows: `"hit" [${count - 1}]`,
    }),
  })),
  overStdio("stdio: siblings, `box` of each", 3000, (count) => ({
    setup: shown(cells(count, '<p id="cell{index}">x</p>'), "", {}),
    round: () => ({ lines: times(count, (cell) => `box cell${cell}`), shows: `#${count - 1}/` }),
  })),
  overStdio("stdio: atlases, each declared and drawn", 10_000, (count) => ({
    setup: shown(cells(count, '<img src="set{index}:1"/>'), "", {}),
    round: (round) => ({
      lines: [...times(count, (index) => `atlas set${index} sheet${round} 2 2`), "frame"],
      shows: `image atlas "sheet${round}"`,
    }),
  })),
  inLatest("stdio: elements beside a text field, a keystroke", 10_000, (count) => ({
    setup: form(cells(count, "<p>x</p>"), ""),
    round: (round) => ({ lines: ["input text a", "frame", "frame"], shows: `"${"a".repeat(round + 1)}"` }),
  })),
  inLatest("stdio: characters in a text field, a keystroke and a click", 100_000, (count) => ({
    setup: form("", "né ".repeat(count / 3)),
    round: (round) => ({
      lines: [...click(200, 20, 1), `input text <${round}>`, "frame", `frame ${round + 1}`],
      shows: `<${round}>`,
    }),
  })),
  inLatest("stdio: elements beside a text field, its menu opened and an item chosen", 10_000, (count) => ({
    setup: form(cells(count, "<p>x</p>"), "Ida"),
    round: () => ({ lines: [...click(200, 20, 2), ...click(220, 170, 1)], shows: "#5a96ff" }),
  })),
  inLatest("stdio: keyed texts, the value in each changed", 10_000, (count) => ({
    setup: [
      request("file", "de.po", times(count, (key) => `msgid "line${key}"\nmsgstr "Zeile {1}"`).join("\n")),
      "locale de.po",
      ...shown(cells(count, "<p>{t('line' + index, n)}</p>"), "", { n: -1 }),
    ],
    round: (n) => ({ lines: [request("model", "A", { n }), "frame"], shows: `"Zeile ${n}"` }),
  })),
];
