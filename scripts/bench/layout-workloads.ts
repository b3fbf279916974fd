import assert from "node:assert/strict";
import { onGame } from "./engine-workloads.ts";
import { overStdio, shown, times } from "./host-workloads.ts";
import { appOf, batch, request } from "./subjects.ts";
import type { Workload } from "./workload.ts";

/** Loads a class anew in each round, with the round's number as its last word. */
function reloaded(label: string, size: number, xml: (size: number) => string, lss = (_: number) => ""): Workload {
  return overStdio(label, size, (count) => ({
    setup: ["viewport 300 900 1"],
    round: (round) => ({
      lines: [request("load", "A", `${xml(count)}<p>Round${round}`, lss(count)), "show A", "frame"],
      shows: `Round${round}`,
    }),
  }));
}

const ITEMS = '<div><each in="{items}" key="{item.id}"><p>{item.name} at {item.price}</p></each></div>';
const CELLS = `<div><row wrap="wrap" gap="2" width="fill" grid-item-width="100">
  <each in="{range(cells)}"><div id="Cell{item}" width="100" height="20"><p>Cell {item}</p></div></each></row></div>`;
const THEME = times(500, (index) => `.c${index} { padding: ${index % 9} }`).join("\n");

export const LAYOUT_WORKLOADS: readonly Workload[] = [
  reloaded("stdio: nested levels of a tree view with fixed indents, loaded", 100, (levels) =>
    '<row><spacer width="12"/><col><p>folder name</p>'.repeat(levels),
  ),
  reloaded(
    "stdio: nested levels of a tree view where every row overflows and wraps, loaded",
    20,
    (levels) =>
      "<row><p>+-</p><col><p>folder name</p>".repeat(levels) + "<p>a file with a long name</p>".repeat(2 * levels),
  ),
  overStdio("stdio: keyed items of a model, sent again with one change", 20_000, (count) => {
    const model = (price: number): object => ({
      items: times(count, (id) => ({ id, name: `Item ${id}`, price: id === count / 2 ? price : id, tags: ["a", "b"] })),
    });
    return {
      setup: shown(ITEMS, "", model(-1)),
      round: (round) => ({ lines: [request("model", "A", model(round)), "frame"], shows: `${count / 2} at ${round}"` }),
    };
  }),
  overStdio("stdio: component classes with keyframes and one imported theme, all loaded and shown", 1000, (count) => ({
    setup: [request("file", "theme.lss", THEME)],
    round: (round) => ({
      lines: [
        ...times(count, (index) =>
          request(
            "load",
            `C${index}`,
            `<p>Round ${round}</p>`,
            `@import "theme.lss"; p { animation: k${index} 1s } @keyframes k${index} { to { gap: 1 } }`,
          ),
        ),
        ...shown(`<div>${times(count, (index) => `<C${index}/>`).join("")}</div>`, "", {}),
      ],
      shows: `Round ${round}`,
    }),
  })),
  reloaded(
    "stdio: style classes of one element, each with a rule, loaded",
    10_000,
    (count) => `<div class="${times(count, (index) => `c${index}`).join(" ")}">`,
    (count) => times(count, (index) => `.c${index} { padding: 1 }`).join(""),
  ),
  onGame(
    "files: cells of a grid, resized",
    10_000,
    (cells) => appOf(CELLS, "", { cells }),
    async (game, _, round) => {
      const resizing = ["window.resize", `W: ${1000 + 37 * round}`, "H: 700"];
      assert.ok(!(await game.send(batch([resizing, ["ui.element", "NAME: Cell1"]]))).includes("STATUS: ERROR"));
    },
  ),
];
