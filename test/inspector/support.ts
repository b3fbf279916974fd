import { request } from "node:http";
import { onTestFinished } from "vitest";
import { startInspector } from "../../inspector/index.ts";
import { createEngine } from "../../kit/library/create-engine.ts";
import { createHost } from "../../kit/library/create-host.ts";
import { appFolder } from "../support/engine-process.ts";

/** A client that has nothing but the printed address. Each call gives the JSON answer with its `status`. */
export function apiAt(address) {
  async function call(method, path, body?) {
    const response = await fetch(`${address}api/${path}`, { method, body: body && JSON.stringify(body) });
    return { status: response.status, ...(await response.json()) };
  }
  return {
    address,
    get: (path) => call("GET", path),
    post: (path, body?) => call("POST", path, body),
    delete: (path) => call("DELETE", path),
    png: async (query = "") => Buffer.from(await (await fetch(`${address}api/picture.png${query}`)).arrayBuffer()),
  };
}

function closing(harness, inspector) {
  onTestFinished(async () => {
    await harness.close();
    await inspector.close();
  });
  return { ...apiAt(inspector.address), close: inspector.close };
}

/** An engine on the manual clock and its inspector, for as long as the test lasts. */
export async function inspectedEngine(options = {}) {
  const engine = await createEngine({ clock: "manual", journal: true, ...options });
  return { engine, api: closing(engine, await startInspector(engine, 0)) };
}

export async function inspectedHost(options = {}) {
  const host = await createHost({ journal: true, ...options });
  return { host, api: closing(host, await startInspector(host, 0)) };
}

/** An app of one 200 by 100 window, whose scene is `Menu.xml`. */
export function smallApp(files, model = {}) {
  const windows = [{ name: "Main", width: 200, height: 100, scenes: [{ name: "Menu", model }] }];
  return appFolder({ "app.json": { windows }, ...files });
}

/** A request to the test's own inspector, with headers that `fetch` would not send. */
export function rawRequest(address, { path = new URL(address).pathname, body = "", ...options } = {}) {
  return new Promise((resolve, reject) => {
    const sent = request(address, { path, agent: false, ...options }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text });
    });
    sent.on("error", reject).end(body);
  });
}

export const sizeOf = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)];

export const PILL = [
  "viewport 400 200 1",
  `load Pill ${JSON.stringify(
    '<div>\n<button id="Go" class="pill" style="gap: 3" on-click="set n = n + 1">Go {n}</button>\n</div>',
  )} ${JSON.stringify("\n.pill { width: 100; height: 40; padding: 4 8; background: #203040; }")}`,
  'model Pill {"n": 0}',
  "show Pill",
  "frame 0",
];

export async function sendAll(host, lines) {
  const replies = [];
  for (const line of lines) replies.push(await host.send(line));
  return replies;
}
