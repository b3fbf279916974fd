import type { Answer, InspectorState } from "../../api.ts";
import { explainFailure, post, Refused } from "../requests.ts";

/** What the console shows of one answer. */
export interface Reply {
  readonly ok: boolean;
  readonly heading: string;
  readonly lines: readonly string[];
}

/** The page would crawl with a whole `ui.tree` of a large screen in it. */
const MAX_LINES = 500;

const linesIn = (text: string) => text.split("\n").filter((line) => line.trim() !== "");

/** Sends what was typed. It never rejects, since a refusal is shown as one more reply. */
export async function send(kind: InspectorState["kind"], typed: string, runFrames: boolean): Promise<Reply[]> {
  try {
    const replies = await (kind === "engine" ? askEngine(typed, runFrames) : askHost(typed));
    return replies.map(({ lines, ...reply }) => ({
      ...reply,
      lines:
        lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), `… ${lines.length - MAX_LINES} more lines`] : lines,
    }));
  } catch (error) {
    return [{ ok: false, heading: explainFailure(error), lines: [] }];
  }
}

async function askHost(typed: string): Promise<Reply[]> {
  const { replies } = await post<{ replies: string[][] }>("batch", { lines: linesIn(typed), console: true });
  return replies.map((lines) => {
    const heading = lines.at(-1) ?? "";
    return { ok: heading.startsWith("ok"), heading, lines: lines.slice(0, -1) };
  });
}

async function askEngine(typed: string, runFrames: boolean): Promise<Reply[]> {
  const isFileText = /^\s*(ID|CMD)\s*:/im.test(typed);
  const batch = isFileText ? { text: `${typed}\n===\n` } : { requests: linesIn(typed).map(readRequest) };
  const { answers } = await post<{ answers: Answer[] }>("batch", { ...batch, runFrames, console: true });
  if (answers.length === 0) throw new Refused("nothing was answered");
  return answers.map(({ id, ok, message, lines }) => {
    const request = batch.requests?.[Number(id) - 1]?.command ?? `ID ${id}`;
    return { ok, heading: `${request}: ${ok ? "OK" : `ERROR ${message}`}`, lines };
  });
}

/** Reads `CMD KEY=VALUE…`, as `understudy ask` takes it. A value lasts until the next `KEY=`, unless it is in quotes. */
function readRequest(line: string): { command: string; params: Record<string, string> } {
  const [, command = "", rest = ""] = /^(\S+)\s*(.*)$/s.exec(line.trim()) ?? [];
  if (rest !== "" && !/^[\w.-]+=/.test(rest)) throw new Refused(`write a parameter as KEY=VALUE, not ${rest}`);
  const pairs = rest.matchAll(/([\w.-]+)=(?:"(.*?)"|(.*?))(?=\s+[\w.-]+=|$)/gs);
  return { command, params: Object.fromEntries(Array.from(pairs, ([, key, quoted, bare]) => [key, quoted ?? bare])) };
}
