import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { MomentList } from "../../../inspector/page/journal/moments.ts";
import { archiveOf } from "../../../inspector/page/past/archive.ts";
import { changesBetween } from "../../../inspector/page/past/changes.ts";
import { windowsAt } from "../../../inspector/page/past/replay.ts";
import { createEngine } from "../../../kit/library/create-engine.ts";
import { scratchFolder } from "../../support/bins.ts";

export const tracePath = () => join(scratchFolder(), "trace.html");

export const traceIn = (path) => JSON.parse(/id="trace">(.*)<\/script>\n$/.exec(readFileSync(path, "utf8"))[1]);

/** Reads a trace with the page's own code. */
export async function readTrace(trace) {
  const archive = archiveOf(trace);
  const list = new MomentList();
  list.add(await archive.entriesAfter(0));
  const after = (moment) => windowsAt(archive, (moment.answer ?? moment.entry).snapshot);
  return {
    ...trace,
    moments: list.moments,
    requests: list.moments.filter(({ entry }) => entry.type === "request"),
    after,
    element: async (moment, name) => (await after(moment))[0].elements.find(({ row }) => row.name === name),
    /** Each changed field of an element as `NAME field: before > after`. */
    async changes(moment) {
      const changes = changesBetween(await windowsAt(archive, moment.answer.snapshotBefore), await after(moment));
      return changes.flatMap(({ window, row, what }) =>
        typeof what === "string"
          ? `${row?.name ?? window} ${what}`
          : what.map(({ name, before, after }) => `${row?.name ?? window} ${name}: ${before} > ${after}`),
      );
    },
  };
}

export const batchOf = (...requests) =>
  `${requests.map((request, at) => `ID: ${at}\nCMD: ${request.replace(/ ([A-Z]+)=/g, "\n$1: ")}\n`).join("---\n")}===\n`;

export async function tracedGame(options = {}) {
  const path = tracePath();
  const game = await createEngine({ trace: path, virtual: true, ...options });
  onTestFinished(() => game.dispose());
  return { game, path, read: () => game.dispose().then(() => readTrace(traceIn(path))) };
}
