import { dirname, resolve, sep } from "node:path";
import { SetupError } from "../../../platform/setup-error.ts";
import type { CaseFormat } from "../case.ts";
import { LineError, type LineHandler, oneOf, readCaseFile } from "../case-file.ts";

export interface Expectation {
  readonly kind: "contains" | "equals" | "like" | "lacks" | "terminal" | "nothing else" | "no other events";
  readonly text: string;
  readonly line: number;
}

export interface CaseExchange {
  readonly request: string;
  readonly line: number;
  readonly expectations: Expectation[];
}

/** Ways to use the pipe other than a request at a time with LF; `exit` also wants the host to end with status 0. */
const TRANSPORTS = ["crlf", "stray cr", "pipelined", "exit"] as const;

export interface Transcript {
  readonly exchanges: CaseExchange[];
  readonly transport: Set<(typeof TRANSPORTS)[number]>;
}

const SECTIONS = [
  ...["1 Transport", "2 Words", "2.1 Quoting in replies", "2.2 Numbers in replies", "3 Terminal lines", "4 Requests"],
  ...["5 The frame", "5.3 Text", "6 Events", "7 Function answers", "8 Inspection replies", "9 Example"],
];

export const transcriptFormat: CaseFormat<Transcript> = {
  protocol: "ui-preview",
  wireGroup: "wire/",
  sections: SECTIONS,
  read(text, file) {
    const script: Transcript = { exchanges: [], transport: new Set() };
    const filesBeside: string[] = [];
    const withFullPaths = (line: string): string =>
      filesBeside.reduce((result, name) => result.replaceAll(`"${name}`, () => openingOfPath(file, name)), line);

    const expect = (kind: Expectation["kind"]): LineHandler => {
      return (expected, line) => {
        const exchange = script.exchanges.at(-1);
        if (!exchange) throw new LineError('an expectation comes before the first "> request"');
        // A reply line never ends in a space, but in a `<` or `<!` text a last space marks the end of a word.
        const text = kind === "contains" || kind === "lacks" ? expected : expected.trimEnd();
        exchange.expectations.push({ kind, text: withFullPaths(text), line });
      };
    };

    const header = readCaseFile(text, file, {
      marks: {
        ">": (request, line) => script.exchanges.push({ request: withFullPaths(request), line, expectations: [] }),
        "<": expect("contains"),
        "<:": expect("equals"),
        "<!": expect("lacks"),
        "<=": expect("terminal"),
        "<*": expect("like"),
      },
      notes: {
        transport: (name) => script.transport.add(oneOf(TRANSPORTS, name)),
        beside: (name) => {
          if (name === "") throw new LineError("name a file or folder that lies beside this case");
          filesBeside.push(name);
        },
        "nothing else": expect("nothing else"),
        "no other events": expect("no other events"),
      },
    });
    if (script.exchanges.length === 0) throw new SetupError(`${file}:1: this case has no "> request" line`);
    return { header, script };
  },
};

/** A JSON string, not yet closed, holding the full path: the host runs in the user's folder, not in the case's. */
function openingOfPath(caseFile: string, name: string): string {
  return JSON.stringify(resolve(dirname(caseFile), name).replaceAll(sep, "/")).slice(0, -1);
}
