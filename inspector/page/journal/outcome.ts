import type { InspectorState } from "../../api.ts";
import type { Moment } from "./moments.ts";

/** These faults hold an answer after the journal has seen it, while it is being written. */
const HOLD_WHILE_WRITING = ["half-written", "split-utf8"];

/** Gives a function that says how a request went, as the client sees it. */
export function outcomesIn(moments: readonly Moment[], { ended, faults }: InspectorState): (request: Moment) => string {
  const holders = faults.filter(({ holding }) => holding).map(({ name }) => name);
  const writer = holders.find((name) => HOLD_WHILE_WRITING.includes(name));
  const unanswered = ended ? "no answer" : holders[0] ? `held by ${holders[0]}` : "waiting";
  // The answers that are being written are those of the client's last batch. A host's batch is one request.
  const startsBatch = ({ entry }: Moment) => !entry.from && (entry.type === "batch" || entry.line !== undefined);
  const heldFromSeq = (writer && moments.findLast(startsBatch)?.entry.seq) || Infinity;
  return ({ entry, outcome }) =>
    entry.seq >= heldFromSeq && !entry.from ? `held by ${writer}` : (outcome ?? unanswered);
}
