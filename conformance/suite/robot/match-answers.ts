import { describeFailure } from "../../../platform/disk.ts";
import { type IncomingAnswer, readAnswers } from "../../../protocol/robot/read-answers.ts";
import type { Mismatch } from "../case.ts";
import type { Batch, Reading } from "./script.ts";

const linesOf = (text: string): string[] => text.replace(/\r?\n$/, "").split(/\r?\n/);

export type UnmetCheck = Omit<Mismatch, "request"> & { readonly waits?: boolean | undefined };

/** Checks that an answer file is well formed, and then that it meets its batch's expectations. */
export async function matchAnswers(
  batch: Batch,
  fileText: string,
  folder: string,
  { captures, looseFields }: Omit<Reading, "matched">,
): Promise<UnmetCheck | undefined> {
  const wholeFile = (expected: string) => ({ line: batch.line, expected, got: linesOf(fileText) });
  const fault = formMistake(fileText);
  if (fault) return wholeFile(fault);
  let answers: IncomingAnswer[];
  try {
    answers = readAnswers(fileText);
  } catch (error) {
    return wholeFile(`well-formed answers, but ${describeFailure(error)}`);
  }
  const idsOf = (list: readonly { id: string }[]): string => list.map(({ id }) => `"${id}"`).join(", ");
  if (idsOf(answers) !== idsOf(batch.answers)) {
    return wholeFile(`one answer for each of these IDs, in this order: ${idsOf(batch.answers)}`);
  }

  for (const [index, { id, ok, message, lines }] of answers.entries()) {
    const expectation = batch.answers[index];
    const reply = {
      status: ok ? "OK" : `ERROR ${message}`,
      body: looseFields ? evenlyIndented(lines) : lines,
      fileText,
      folder,
    };
    const reading = { captures, looseFields, matched: [] };
    for (const { line, unmet, waits } of expectation ? [expectation.status, ...expectation.checks] : []) {
      const expected = await unmet(reply, reading);
      if (expected === undefined) continue;
      const block = ok ? ["STATUS: OK", ...lines] : ["STATUS: ERROR", `MSG: ${message}`];
      return { line, expected, got: [`ID: ${id}`, ...block], waits };
    }
  }
  return undefined;
}

/** The same lines with two spaces for each level, whatever the game indents by. */
function evenlyIndented(lines: readonly string[]): string[] {
  const indentOf = (line: string): number => line.length - line.trimStart().length;
  const levels = [...new Set([0, ...lines.map(indentOf)])].sort((one, other) => one - other);
  return lines.map((line) => "  ".repeat(levels.indexOf(indentOf(line))) + line.trimStart());
}

function formMistake(fileText: string): string | undefined {
  if (fileText.includes("\r\n") && /(?<!\r)\n/.test(fileText)) return "one kind of line end throughout";
  if (/^STATUS: ERROR\r?\n(?!MSG: \S)/m.test(fileText)) return "a MSG line after STATUS: ERROR";
  if (/^STATUS: OK\r?\nMSG:/m.test(fileText)) return "no MSG line after STATUS: OK";
  return undefined;
}
