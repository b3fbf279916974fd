import { SetupError } from "../../../platform/setup-error.ts";
import { ANSWER_FILE, REQUEST_FILE } from "../../../protocol/robot/file-names.ts";
import { readRequests } from "../../../protocol/robot/read-requests.ts";
import type { CaseFormat } from "../case.ts";
import { type CaseSyntax, cutAt, LineError, type LineHandler, oneOf, readCaseFile } from "../case-file.ts";
import { CHECKS, hasNothingElse, hasStatus } from "./checks.ts";
import { compilePattern } from "./pattern.ts";
import { type Batch, type ExpectedAnswer, isBatch, type RobotScript, textOf } from "./script.ts";

const FILE_NAMES = [REQUEST_FILE, ANSWER_FILE];

/** `KEY=VALUE` or `KEY="two words"`. A hole may have spaces in it. */
const PARAMETER = /^\s+([^\s=]+)=(?:"([^"]*)"|((?:\{[^{}]*\}|\S)*))/;

const SECTIONS = [
  ...["Files", "Request Format", "Response Format", "Activation", "windows", "window.move", "window.resize", "fps"],
  ...["scenes", "resources", "ui.tree", "ui.element", "ui.hittest", "cmd", "signal"],
  ...["Coordinate spaces of the readback commands", "screenshot", "pixel"],
  ...["Virtual input", "Virtual mode", "Target window", "Coordinates", "Keys", "Execution order and timing"],
  ...["input.mode", "input.reset", "input.state", "input.wait", "mouse.move", "mouse.down / mouse.up", "mouse.click"],
  ...["mouse.wheel", "key.down / key.up", "key.tap", "key.type"],
  ...["Answers", "Lifetime", "Example", "Error Handling", "Custom Commands"],
];

export const robotScriptFormat: CaseFormat<RobotScript> = {
  protocol: "robot",
  wireGroup: "any-game/files/",
  sections: SECTIONS,
  read(text, file) {
    const reader = new ScriptReader();
    const header = readCaseFile(text, file, reader.syntax);
    if (!reader.script.steps.some(isBatch)) throw new SetupError(`${file}:1: this case has no "> request" line`);
    return { header, script: { ...reader.script, commands: reader.commands() } };
  },
};

class ScriptReader {
  readonly script: Omit<RobotScript, "commands"> = { steps: [], needsApp: false, looseFields: false };
  readonly #declared = new Set<string>();
  /** A batch is written whole before any of it is answered, so it can use only what earlier batches captured. */
  #capturedBeforeBatch = new Set<string>();
  #requests = 0;
  /** The answer that checks are now about. */
  #current?: ExpectedAnswer;

  readonly syntax: CaseSyntax = {
    marks: {
      ">": (request, line) => this.#addRequest(this.#startBatch(line, false), request, line),
      "+": (request, line) => this.#addRequest(this.#batch(false), request, line),
      "|": (text, line) => this.#addVerbatim(text, line),
      "@": (id, line) => this.#expectAnswer(this.#batch(true), id.trim(), line),
      ...Object.fromEntries(
        Object.entries(CHECKS).map(([mark, compile]): [string, LineHandler] => [
          mark,
          (source, line) =>
            this.#answer().checks.push({
              line,
              waits: mark === "<wait",
              unmet: compile(source.trimEnd(), this.#declared),
            }),
        ]),
      ),
      "<=": (source, line) => {
        this.#answer().status = { line, unmet: hasStatus(source, this.#declared) };
      },
      gone: (name, line) => this.script.steps.push({ kind: "gone", line, name: oneOf(FILE_NAMES, name.trim()) }),
      kept: (name, line) => this.script.steps.push({ kind: "kept", line, name: oneOf(FILE_NAMES, name.trim()) }),
      quiet: (time, line) => this.script.steps.push({ kind: "quiet", line, forMs: milliseconds(time) }),
    },
    notes: {
      needs: (what) => {
        this.script.needsApp = oneOf(["any game", "the app"], what) === "the app";
      },
      fields: (how) => {
        this.script.looseFields = oneOf(["exact", "loose"], how) === "loose";
      },
      disturbs: (how) => {
        this.script.disturbs = how;
      },
      "nothing else": (_, line) => this.#answer().checks.push({ line, unmet: hasNothingElse }),
      order: (places) => this.#reorder(this.#batch(false), places),
      "saved with": (form) => {
        const forms = { bom: { bom: "\ufeff" }, crlf: { lineEnd: "\r\n" }, cr: { lineEnd: "\r" } };
        Object.assign(this.#batch(), forms[oneOf(["bom", "crlf", "cr"], form)]);
      },
      "left behind": (where) => this.#leaveBehind(this.#batch(true), where),
    },
  };

  commands(): string[] {
    const unknown = new Map([...this.#declared].map((name) => [name, "?"]));
    return this.script.steps
      .filter(isBatch)
      .flatMap((batch) => readRequests(`${textOf(batch, unknown)}===`) ?? [])
      .flatMap(({ command }) => command || []);
  }

  #startBatch(line: number, verbatim: boolean): Batch {
    const batch: Batch = { kind: "batch", line, verbatim, lines: [], answers: [], lineEnd: "\n", bom: "" };
    this.script.steps.push(batch);
    this.#current = undefined;
    this.#capturedBeforeBatch = new Set(this.#declared);
    return batch;
  }

  /** The batch being written, which must be of the given sort if one is given. */
  #batch(verbatim?: boolean): Batch {
    const step = this.script.steps.at(-1);
    if (step && isBatch(step) && step.verbatim === (verbatim ?? step.verbatim)) return step;
    throw new LineError(`this belongs after ${verbatim ? 'the "|" lines of a request file' : 'a "> request"'}`);
  }

  #answer(): ExpectedAnswer {
    if (!this.#current) throw new LineError('a check belongs after a "> request", a "+ request" or an "@ id"');
    return this.#current;
  }

  #addRequest(batch: Batch, request: string, line: number): void {
    const id = String(++this.#requests);
    const lines = [...(batch.lines.length > 0 ? ["---"] : []), `ID: ${id}`, ...requestLines(request.trim())];
    batch.lines.push(...lines.map((text) => compilePattern(text, this.#capturedBeforeBatch, true).text));
    this.#expectAnswer(batch, id, line);
  }

  #addVerbatim(text: string, line: number): void {
    const last = this.script.steps.at(-1);
    const open = last && isBatch(last) && last.verbatim && last.answers.length === 0 && !last.leftBehind;
    (open ? last : this.#startBatch(line, true)).lines.push(() => text);
  }

  #expectAnswer(batch: Batch, id: string, line: number): void {
    this.#current = { id, line, status: { line, unmet: hasStatus("OK", this.#declared) }, checks: [] };
    batch.answers.push(this.#current);
  }

  #reorder(batch: Batch, places: string): void {
    const answers = places.split(/[\s,]+/).flatMap((place) => batch.answers[Number(place) - 1] ?? []);
    if (new Set(answers).size !== batch.answers.length || answers.length !== batch.answers.length) {
      throw new LineError(`expected each of the numbers 1 to ${batch.answers.length} once`);
    }
    batch.answers = answers;
  }

  #leaveBehind(batch: Batch, where: string): void {
    const [name, age] = cutAt(where, " ");
    if (this.script.steps.slice(0, -1).some((step) => !isBatch(step) || !step.leftBehind)) {
      throw new LineError("files that are left behind come before everything else in a case");
    }
    batch.leftBehind = { name: oneOf(FILE_NAMES, name), ageMs: milliseconds(age) };
  }
}

function requestLines(request: string): string[] {
  const [command = ""] = /^\S*/.exec(request) ?? [];
  if (command === "") throw new LineError("expected a command");
  const lines = [`CMD: ${command}`];
  for (let rest = request.slice(command.length); rest !== ""; ) {
    const [whole, key, quoted, bare] = PARAMETER.exec(rest) ?? [];
    if (!whole) throw new LineError(`cannot read "${rest.trim()}"; expected KEY=VALUE or KEY="two words"`);
    lines.push(`${key}: ${quoted ?? bare}`);
    rest = rest.slice(whole.length);
  }
  return lines;
}

function milliseconds(written: string): number {
  if (!/^\s*\d{1,9} ms\s*$/.test(written)) throw new LineError(`found "${written}"; expected a time such as "700 ms"`);
  return Number.parseInt(written, 10);
}
