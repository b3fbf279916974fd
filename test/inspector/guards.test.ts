import { once } from "node:events";
import { connect } from "node:net";
import { describe, expect, it, vi } from "vitest";
import { inspect } from "../../cli/run/inspect.ts";
import { createEngine } from "../../kit/library/create-engine.ts";
import { createHost } from "../../kit/library/create-host.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { inspectedEngine, rawRequest } from "./support.ts";

const ROUTES = [
  ...["", "page.js", "page.css", "icon.svg", "no-such-file"].map((path) => ["GET", path]),
  ...["state", "commands", "picture.png", "tree", "element?id=1", "pick?x=1&y=1", "journal", "findings", "faults"].map(
    (path) => ["GET", `api/${path}`],
  ),
  ...["batch", "step", "pause", "resume", "input", "reload", "faults", "reset"].map((path) => ["POST", `api/${path}`]),
  ...["entries?since=0", "snapshots?number=0", "file?id=1", "ending"].map((path) => ["GET", `api/page/${path}`]),
  ["DELETE", "api/faults"],
  ["OPTIONS", "api/batch"],
  ["GET", "%zz"],
];

/** Every route refuses the request that `change` makes of a right one, says why, and does nothing. */
async function expectRefusals(change, why) {
  const { engine, api } = await inspectedEngine();
  const url = new URL(api.address);
  const token = url.pathname.slice(1, -1);
  for (const [method, route] of ROUTES) {
    const options = { method, path: url.pathname + route, ...change({ route, token, port: url.port }) };
    const { status, text, headers } = await rawRequest(api.address, options);
    expect([method, route, status, JSON.parse(text).error]).toEqual([method, route, 403, expect.stringContaining(why)]);
    expect(text + JSON.stringify(headers)).not.toContain(token);
  }
  expect([engine.engine.frameNum, engine.runner.isPaused]).toEqual([0, false]);
}

describe("the token", () => {
  it.each([
    ["none", ({ route }) => `/${route}`],
    ["another", ({ route }) => `/${"0".repeat(32)}/${route}`],
    ["the start of it", ({ route, token }) => `/${token.slice(0, -1)}/${route}`],
    ["more than it", ({ route, token }) => `/${token}0/${route}`],
    ["it in the wrong place", ({ route, token }) => `//${token}/${route}`],
  ])("is needed on every route: %s is refused", (_name, path) =>
    expectRefusals((request) => ({ path: path(request) }), "the token is missing or wrong"),
  );

  it("is new in every run", async () => {
    const addresses = [await inspectedEngine(), await inspectedEngine()].map(({ api }) => new URL(api.address));
    expect(addresses[0].pathname).toMatch(/^\/[0-9a-f]{32}\/$/);
    expect(addresses[0].pathname).not.toBe(addresses[1].pathname);
  });

  it("is not repeated in an error", async () => {
    const { api } = await inspectedEngine();
    expect(await api.get("batch")).toEqual({ status: 404, error: "there is no GET /…/api/batch" });
  });
});

describe("Host and Origin", () => {
  it.each(["game.example:PORT", "127.0.0.1.game.example:PORT", "127.0.0.1:1", "localhost"])(
    "refuses the Host %s on every route",
    (host) => expectRefusals(({ port }) => ({ headers: { host: host.replace("PORT", port) } }), "the Host header"),
  );

  it.each(["http://game.example", "null", "http://127.0.0.1:1", "https://127.0.0.1:PORT", ""])(
    "refuses the Origin '%s' on every route",
    (origin) =>
      expectRefusals(({ port }) => ({ headers: { origin: origin.replace("PORT", port) } }), "the Origin header"),
  );

  it.each(["127.0.0.1", "localhost"])("lets in the page's own, at %s", async (name) => {
    const { api } = await inspectedEngine();
    const host = `${name}:${new URL(api.address).port}`;
    const { status, text } = await rawRequest(api.address, { headers: { host, origin: `http://${host}` } });
    expect([status, text]).toEqual([200, expect.stringContaining("<title>Understudy</title>")]);
  });
});

it("sends a content security policy, no referrer and no CORS header, with refusals too", async () => {
  const { api } = await inspectedEngine();
  const { pathname } = new URL(api.address);
  for (const path of [pathname, `${pathname}page.js`, `${pathname}api/state`, `${pathname}%zz`, "/"]) {
    const { headers } = await rawRequest(api.address, { path });
    expect(headers["content-security-policy"]).toMatch(
      /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    );
    expect(headers).toMatchObject({ "referrer-policy": "no-referrer", "cache-control": "no-store" });
    expect(Object.keys(headers).filter((name) => /^access-control|cookie/.test(name))).toEqual([]);
  }
});

it("serves no file but the page's own", async () => {
  const { api } = await inspectedEngine();
  const { pathname } = new URL(api.address);
  for (const file of ["../understudy.js", "..%2Funderstudy.js"]) {
    expect((await rawRequest(api.address, { path: pathname + file })).status).toBe(404);
  }
});

it("mends an address that has lost its last slash", async () => {
  const { api } = await inspectedEngine();
  expect((await fetch(api.address.slice(0, -1))).url).toBe(api.address);
});

describe("starting and stopping", () => {
  it("listens on loopback, says where on stderr, and closes while a request is half sent", async () => {
    const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    const inspector = await inspect(await createHost({ journal: true }), 0);
    expect(stderr.mock.calls).toEqual([[`understudy: the inspector is at ${inspector.address}\n`]]);
    stderr.mockRestore();

    const { hostname, port } = new URL(inspector.address);
    expect(hostname).toBe("127.0.0.1");
    const socket = connect(Number(port), hostname).on("error", () => {});
    await once(socket, "connect");
    socket.write("GET / HTTP/1.1\r\n");
    await inspector.close();
    await expect(fetch(inspector.address)).rejects.toThrow();
    socket.destroy();
  });

  it("says so if the port is in use", async () => {
    const { api } = await inspectedEngine();
    const port = Number(new URL(api.address).port);
    const engine = await createEngine({ clock: "manual", journal: true });
    const error = await inspect(engine, port).catch((thrown) => thrown);
    await engine.dispose();
    expect(error).toBeInstanceOf(SetupError);
    expect(error.message).toBe(
      `the inspector cannot use port ${port}: address already in use; give another, or 0 for any free one`,
    );
  });
});
