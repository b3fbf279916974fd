import assert from "node:assert/strict";
import { GRID_LSS, Grid, writtenGrid } from "./grid.ts";
import { gridRequests } from "./ours.ts";
import { PreviewSubject, request } from "./subjects.ts";
import { timeRounds } from "./timing.ts";
import type { Workload } from "./workload.ts";

interface Story {
  readonly setup: readonly string[];
  /** The requests of one round, and something that the last reply must contain. */
  round(round: number): { readonly lines: readonly string[]; readonly shows: string };
}

const ROUNDS = 21;
export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
export const shown = (xml: string, lss: string, model: object): string[] => [
  request("load", "A", xml, lss),
  request("model", "A", model),
  "show A",
  "frame 0",
];

export function overStdio(
  label: string,
  size: number,
  storyOf: (size: number) => Story,
  flags?: readonly string[],
): Workload {
  return {
    label,
    size,
    async measure(count) {
      const story = storyOf(count);
      const host = new PreviewSubject(flags);
      await host.send(story.setup);
      const ms = await timeRounds(ROUNDS, (round) => {
        const { lines, shows } = story.round(round);
        return async () =>
          assert.ok(
            (await host.send(lines)).some((line) => line.includes(shows)),
            `${label}: no ${shows}`,
          );
      });
      await host.close();
      return ms;
    },
  };
}

const CARD =
  '<div class="card"><h3>{title}</h3><slot/><row><button on-click="emit buy">Buy {price}</button><slot name="tag"/></row></div>';
const SHOP = `<row wrap="wrap"><each in="{items}" key="{item.id}">
  <Card title="{item.name}" price="{item.price}" class="wide"><p>{item.note}</p><template slot="tag"><small>new</small></template></Card>
</each></row>`;

function manyRules(count: number): string {
  const rules = times(
    count,
    (index) =>
      `.panel${index % 50} .row${index} ${index % 2 ? "p" : ".name"} { color: var(--ink${index % 8}); padding: ${index % 5} }`,
  );
  return `:root { ${times(8, (index) => `--ink${index}: #${index}0a0c0;`).join(" ")} }\n${rules.join("\n")}`;
}

const RULED = `<div class="theme{theme}"><each in="{range(250)}"><div class="panel{index % 50}">
  <row class="row{index}"><span class="name">Name</span><p>Value {theme}</p></row>
</div></each></div>`;

function bigCatalogue(count: number): string {
  const entry = (index: number): string =>
    index % 4 === 0
      ? `msgid "Quest ${index} needs {1} more."\nmsgstr "Auftrag ${index} braucht noch {1}."`
      : `msgid "Line ${index} of the tale."\nmsgstr "Zeile ${index} der langen Geschichte."`;
  return times(count, entry).join("\n\n");
}

const PROSE =
  '<div width="420"><each in="{range(200)}"><p>Line {index * 4 + 1} of the tale. Quest {index * 4} needs {n} more. And the rest is not known.</p></each></div>';
const LIST = '<scroll><each in="{range(rows)}"><row class="row"><p>Row {index}</p></row></each></scroll>';
const PULSE =
  "@keyframes pulse { from { width: 10; opacity: 0.2 } to { width: 30; opacity: 1 } } .dot { height: 10; background: #fff; animation: pulse 1s infinite alternate }";

export const HOST_WORKLOADS: readonly Workload[] = [
  overStdio("stdio: component instances with props and slots, one prop changed", 500, (count) => {
    const model = (round: number): object => ({
      items: times(count, (id) => ({ id, name: `Item ${id}`, price: id === 0 ? round : id, note: "A fine thing" })),
    });
    return {
      setup: [
        request("load", "Card", CARD, ".card { padding: 8; gap: 4; background: #223 }"),
        ...shown(SHOP, ".wide { width: 180 }", model(-1)),
      ],
      round: (round) => ({ lines: [request("model", "A", model(round)), "frame"], shows: `"Buy ${round}"` }),
    };
  }),
  overStdio("stdio: rules with descendant selectors and variables, 1,000 elements restyled", 2000, (count) => ({
    setup: shown(RULED, manyRules(count), { theme: -1 }),
    round: (theme) => ({ lines: [request("model", "A", { theme }), "frame"], shows: `"Value ${theme}"` }),
  })),
  overStdio("stdio: `.po` entries, 200 wrapped paragraphs changed", 20_000, (count) => ({
    setup: [request("file", "de.po", bigCatalogue(count)), "locale de.po", ...shown(PROSE, "", { n: -1 })],
    round: (n) => ({ lines: [request("model", "A", { n }), "frame"], shows: "Auftrag" }),
  })),
  overStdio("stdio: `.po` entries, read by `locale`", 20_000, (count) => ({
    setup: [request("file", "de.po", bigCatalogue(count)), ...shown(PROSE, "", { n: 1 })],
    round: () => ({ lines: ["locale de.po", "frame"], shows: "Auftrag" }),
  })),
  overStdio("stdio: rows in a scroll box, one turn of the wheel", 10_000, (rows) => ({
    setup: ["input pointer 20 20 0", ...shown(LIST, ".row { height: 24; background: #223 }", { rows })],
    round: (round) => ({ lines: ["input wheel -1", "frame"], shows: `rect 0 ${-40 * (round + 1)} ` }),
  })),
  overStdio("stdio: animated elements", 1000, (dots) => ({
    setup: shown('<row wrap="wrap"><each in="{range(dots)}"><div class="dot"/></each></row>', PULSE, { dots }),
    round: (round) => ({ lines: [`frame ${(round + 1) / 40}`], shows: `rect 0 0 ${10 + (round + 1) / 2} 10 ` }),
  })),
  overStdio("stdio: elements, a step of a hover sweep", 10_000, (count) => ({
    setup: [
      request("load", "Grid", writtenGrid(count), `${GRID_LSS} .cell:hover { background: #aa5500 }`),
      "show Grid",
      "input pointer 5 5 0",
      "frame",
    ],
    round: (round) => ({ lines: [`input pointer 20 ${(27 * round + 5) % 260} 0`, "frame"], shows: "#aa5500" }),
  })),
  overStdio("stdio: elements written out, a `load` for a keystroke and its frame", 1000, (count) => ({
    setup: [],
    round: (round) => ({
      lines: [
        request("load", "A", writtenGrid(count).replace("Cell 0", `Typed ${round}`), GRID_LSS),
        "show A",
        "frame",
      ],
      shows: `Typed ${round}`,
    }),
  })),
  ...[
    ["tree", "node 4"],
    ["box", "style gap"],
    ["rules", "decl"],
  ].map(([name = "", shows = ""]) =>
    overStdio(`stdio: elements, \`${name}\``, 10_000, (count) => {
      const grid = new Grid(count);
      const farCell = `Grid/0/0#${grid.groups.length - 2}/0/0#0/0/0#0/0`;
      return { setup: gridRequests(grid), round: () => ({ lines: [`${name} ${farCell}`], shows }) };
    }),
  ),
];
