import { ourHost } from "../../../conformance/suite/preview/hosts.ts";
import { hostTarget } from "../../../conformance/suite/preview/play-transcript.ts";
import { conformanceApp, ourGame } from "../../../conformance/suite/robot/games.ts";
import { gameTarget } from "../../../conformance/suite/robot/play-script.ts";

const same = (value) => value;
const hosts = new Map();

/** Our host, with each request and the lines of each reply passed through a function. `ask` wraps the whole exchange. */
export function alteredHost({ request = same, reply = same, ask = same }, dialect = "spec") {
  if (!hosts.has(dialect)) hosts.set(dialect, ourHost(dialect));
  return hostTarget(async (script) => {
    const host = await hosts.get(dialect)(script);
    return { ...host, ask: ask(async (line) => reply(await host.ask(request(line)))) };
  });
}

/** Our engine, with the text of each request file and each answer file passed through a function. */
export function alteredGame({ request = same, answer = same }, dialect = "spec") {
  const withGame = ourGame({ dialect, app: conformanceApp() });
  return gameTarget((script, play) =>
    withGame(script, (game) =>
      play({
        ...game,
        post: (batch) => game.post(request(batch)),
        receive: async (count) => answer(await game.receive(count)),
      }),
    ),
  );
}
