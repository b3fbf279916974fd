import type { PieceCounter } from "./limits.ts";
import { locate, type Place } from "./source.ts";

/** A mistake in a template or a stylesheet. None of them stops a frame. */
export interface TemplateProblem {
  readonly message: string;
  /** Where the mistake was written. It is unknown for a limit that the frame as a whole has passed. */
  readonly at: Place | undefined;
  /** The property's name, if the mistake is a property that does not exist or is not drawn. */
  readonly unknownProperty?: string;
  /** What was being read when the mistake was found. It is absent for one found while building, styling or acting. */
  readonly reading?: { readonly tag: Place } | { readonly sheet: string } | { readonly import: string };
}

export type Report = (problem: TemplateProblem) => void;

/** Is told of a mistake in one piece of text, by code that does not know which tag or sheet the piece belongs to. */
export type Complain = (message: string, at: Place) => void;

/** What every compiler of a piece of a template or a stylesheet is handed. */
export interface Compilation {
  readonly complain: Complain;
  readonly pieces: PieceCounter;
}

/** Gives a problem's message, with the path in front if it is about an import. */
export function fullMessage({ message, reading }: TemplateProblem): string {
  return reading && "import" in reading ? `${reading.import}: ${message}` : message;
}

const PASSED_OVER = /cannot read the XML from here|has a \/ that is not before its >|its name does not end in \.lss/;

/** Whether the message is about something that we report and that ludic reads without complaint. */
export function isPassedOverByLudic(message: string): boolean {
  return PASSED_OVER.test(message);
}

const LONGEST_DESCRIPTION = 240;

/** Gives `file:line:column: message` on one line. ludic's wording may quote a whole stylesheet, so it is cut short. */
export function describeProblem(problem: TemplateProblem): string {
  if (!problem.at) return problem.message;
  const { file, line, column } = locate(problem.at);
  const message = fullMessage(problem).replace(/[\r\n]\s*/g, " ");
  return `${file}:${line}:${column}: ${message.length > LONGEST_DESCRIPTION ? `${message.slice(0, LONGEST_DESCRIPTION)}...` : message}`;
}
