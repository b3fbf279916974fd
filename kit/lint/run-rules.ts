import type { ProtocolName } from "../../protocol/dialect-table.ts";
import type { RuleDescription } from "./rule.ts";

const HOW_TO_CONNECT = {
  robot: "a Robot client must use the folder in ROBOT_DIR, and a studio needs exec --protocol ui-preview",
  "ui-preview": "under exec, a studio must start ludic or ludic-ui-preview from the PATH, and pass its environment on",
};

/** What is known of a whole run once it is over, through every reset and on either protocol. */
export interface EndedRun {
  readonly protocol: ProtocolName;
  readonly hadContact: boolean;
  readonly hadFindings: boolean;
  readonly neverFired: readonly string[];
}

export interface RunRule extends RuleDescription {
  judge(run: EndedRun): readonly string[];
}

export const RUN_RULES: readonly RunRule[] = [
  {
    name: "no-contact",
    finds: "The run ended without a single request, so it tested nothing",
    // Another finding, such as an unfinished request, already says why.
    judge: ({ protocol, hadContact, hadFindings }) =>
      hadContact || hadFindings ? [] : [`no request ever arrived; ${HOW_TO_CONNECT[protocol]}`],
  },
  {
    name: "unfired-fault",
    finds: "A fault was set and never had occasion to act, so the client was not tried under it",
    judge: ({ hadContact, neverFired }) =>
      hadContact ? neverFired.map((name) => `the fault ${name} never fired, so the client was not tried under it`) : [],
  },
];
