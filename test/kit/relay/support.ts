import { onTestFinished } from "vitest";
import { RelayedGame } from "../../../kit/relay/relayed-game.ts";
import { scratchFolder } from "../../support/bins.ts";
import { filesIn } from "../../support/engine-process.ts";

export async function relayTo(target, options = {}) {
  const problems = [];
  const onProblem = (message) => problems.push(message);
  const relay = new RelayedGame({ target, dir: scratchFolder(), dialect: "spec", onProblem, ...options });
  onTestFinished(() => relay.dispose());
  return { relay: await relay.start(), files: filesIn(relay.dir), problems };
}
