import { messageOf } from "../../protocol/refusal.ts";
import type { CommandDescription } from "../../protocol/robot/commands.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import type { WireAnswer } from "../../protocol/robot/write-answers.ts";
import { ask, type Call, type Interceptor, type Reply, type Send, withText } from "./chain.ts";
import { joinReplies, requestsOf, type WriteReply } from "./robot-calls.ts";

/** A Robot command that the kit answers in the engine's place. It refuses a request by throwing. */
export interface OwnCommand extends CommandDescription {
  run(params: WireRequest["params"]): void | Promise<void>;
}

/** The commands by which one game serves a whole suite. */
export function suiteCommands(restart: () => Promise<void>): OwnCommand[] {
  return [
    { name: "understudy.reset", description: "Starts the fake game afresh.", params: {}, run: restart },
    {
      name: "understudy.mark",
      description: "Marks the start of a test in the journal and the trace.",
      params: { NAME: "the test's name; required" },
      run(params) {
        if (!params.get("NAME")) throw new Error("NAME parameter required");
      },
    },
  ];
}

/** Nearly every batch is passed on by this test, unparsed. */
const MAY_BE_OURS = /understudy\./i;

/** The requests before and after one of ours go to the engine as batches of their own, so that all run in order. */
export function answerOwnCommands(commands: readonly OwnCommand[], writeReply: WriteReply): Interceptor {
  const commandOf = ({ id, command }: WireRequest) => (id ? commands.find(({ name }) => name === command) : undefined);

  async function answerInOrder(call: Call, next: Send): Promise<Reply> {
    const replies: Reply[] = [];
    const others: WireRequest[] = [];
    const passOnOthers = async () => {
      if (others.length > 0) replies.push(await ask(next, withText(call, rewrite(others.splice(0)))));
    };
    for (const request of requestsOf(call)) {
      const command = commandOf(request);
      if (!command) others.push(request);
      else {
        await passOnOthers();
        replies.push(writeReply([await answerOf(command, request)]));
      }
    }
    await passOnOthers();
    return joinReplies(replies);
  }

  return (call, respond, next) => {
    if (MAY_BE_OURS.test(call.text) && requestsOf(call).some(commandOf)) void answerInOrder(call, next).then(respond);
    else next(call, respond);
  };
}

async function answerOf(command: OwnCommand, { id, params }: WireRequest): Promise<WireAnswer> {
  try {
    await command.run(params);
    return { id, status: "OK", body: [] };
  } catch (error) {
    return { id, status: "ERROR", message: messageOf(error) };
  }
}

/** Unlike `writeBatch`, this refuses nothing: a request with a mistake in it must reach the engine as it was. */
function rewrite(requests: readonly WireRequest[]): string {
  const blocks = requests.map(({ id, command, params }) =>
    [["ID", id], ["CMD", command], ...params].map(([key, value]) => `${key}: ${value}\n`).join(""),
  );
  return `${blocks.join("---\n")}===\n`;
}
