import { messageOf } from "../../protocol/refusal.ts";
import type { CommandDescription } from "../../protocol/robot/commands.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import type { WireAnswer } from "../../protocol/robot/write-answers.ts";
import type { Wrapper } from "./wrappers.ts";

export type OwnCommand = Wrapper<WireRequest, WireAnswer> & CommandDescription;

/** Nearly every batch is passed on by this test, unparsed. */
export const MAY_HAVE_OWN_COMMAND = /understudy\./i;

/** The commands by which one game serves a whole suite. They wrap the game as a plug-in's commands do, and never ask it. */
export function suiteCommands(restart: () => Promise<void>): OwnCommand[] {
  return [
    {
      name: "understudy.reset",
      description: "Starts the fake game afresh.",
      params: {},
      run: ({ id }) =>
        restart().then(
          () => ({ id, status: "OK", body: [] }),
          (error) => ({ id, status: "ERROR", message: messageOf(error) }),
        ),
    },
    {
      name: "understudy.mark",
      description: "Marks the start of a test in the journal and the trace.",
      params: { NAME: "the test's name; required" },
      run: async ({ id, params }) =>
        params.get("NAME")
          ? { id, status: "OK", body: [] }
          : { id, status: "ERROR", message: "NAME parameter required" },
    },
  ];
}
