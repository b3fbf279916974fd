import { startHost } from "../../host/node/start-host.ts";

/** A request line. Every argument is written as JSON. */
export const request = (name: string, ...args: unknown[]) =>
  [name, ...args.map((arg) => JSON.stringify(arg))].join(" ");

/** An in-process host, with shorthands for what most tests do. */
export async function previewHost(options = {}) {
  const host = await startHost(options);
  /** Gives the last request's reply lines. */
  const send = async (...lines: string[]) => {
    let reply = "";
    for (const line of lines) reply = await host.answer(line);
    return reply.slice(0, -1).split("\n");
  };
  /** Loads and shows class `A`, and gives the lines of `load` and of its first frame. */
  const show = async (xml: string, lss = "", model = {}) => [
    ...(await send(request("load", "A", xml, lss))),
    ...(await send(request("model", "A", model), "show A", "frame")),
  ];
  return { host, send, show };
}

export const errorsIn = (lines: string[]) => lines.filter((line) => line.startsWith("err "));

/** What the `text` lines say. */
export const textsIn = (lines: string[]) =>
  lines.filter((line) => line.startsWith("text ")).map((line) => JSON.parse(line.slice(line.indexOf('"'))));
