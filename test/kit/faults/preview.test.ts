import { isUtf8 } from "node:buffer";
import { describe, expect, it, onTestFinished } from "vitest";
import { PreviewClient } from "../../../index.ts";
import { PREVIEW_FAULTS } from "../../../kit/faults/preview-faults.ts";
import { LUDIC_UI_PREVIEW } from "../../support/bins.ts";
import { hostFor, showCounter } from "../support.ts";

async function play(client) {
  await showCounter(client);
  const { ops, events } = await client.frame(0);
  const { x, y, w, h } = await client.box("Add");
  return { ops, events, box: [x, y, w, h], tree: await client.tree(), click: await client.click("Add") };
}

function spawned(fault, options = {}) {
  const client = new PreviewClient({ command: [process.execPath, LUDIC_UI_PREVIEW, "--fault", fault], ...options });
  onTestFinished(() => client.close());
  return client;
}

const ARGUMENTS = { stall: "=100", "die-mid-frame": "=2" };
const ERRORS = {
  "die-mid-frame": /frame: the host (exited with status 70|died); its output stops at "/,
  "hello-v2": /the host speaks version 2 of ui-preview/,
};

describe.each([
  ["a spawned host", spawned],
  ["the library's", async (fault) => (await hostFor({ faults: [fault] })).client],
])("PreviewClient on %s", (_where, connect) => {
  it.each(PREVIEW_FAULTS.map(({ name }) => name))("gives the right result or a clear error under %s", async (name) => {
    const expected = await play((await hostFor()).client);
    const result = play(await connect(name + (ARGUMENTS[name] ?? "")));
    if (ERRORS[name]) await expect(result).rejects.toThrow(ERRORS[name]);
    else expect(await result).toEqual(expected);
  });
});

/** What a host writes for some requests, write by write. */
async function served(fault, ...requests) {
  const host = await hostFor({ faults: [fault] });
  await host.host.answer('load A "<p id=\\"P\\">é</p>" ""');
  await host.host.answer("show A");
  const [writes, noise] = [[], []];
  const into = (list) => async (data) => void list.push(Buffer.from(data));
  await host.serve({ stdin: [Buffer.from(requests.join("\n"))], stdout: into(writes), stderr: into(noise) });
  return { host, writes, noise, stdout: Buffer.concat(writes).toString() };
}

const TEXT = 'text 0 0 16 8 #eeeeee 1 "é"';

describe("each ui-preview fault", () => {
  it("sticky-reset keeps what an action has set", async () => {
    const { client } = await hostFor({ faults: ["sticky-reset"] });
    await play(client);
    await client.reset();
    expect((await client.frame()).ops).toContainEqual(expect.objectContaining({ text: "1" }));
  });

  it("cut-character leaves a stray byte only where a text was cut before a wide character", async () => {
    const cut = "width: 44px; white-space: nowrap; text-overflow: ellipsis";
    const frameOf = (text) => served("cut-character", `load A "<p>${text}</p>" "p { ${cut} }"`, "frame");
    const { writes } = await frameOf("жжжжжжжжж");
    expect(writes[1].includes(Buffer.concat([Buffer.from('"жж'), Buffer.of(0xd0), Buffer.from('..."')]))).toBe(true);
    for (const text of ["жжabcdefg", "ж..."])
      expect((await frameOf(text)).host.unfiredFaults).toEqual(["cut-character"]);
  });

  it.each([
    ["unknown-reply", "reset", 'okapi 12 0.5 "a line from a later host"\nok\n'],
    ["unknown-reply", "frame", `frame 0\nokapi 12 0.5 "a line from a later host"\n${TEXT}\nend\nok\n`],
    ["unknown-event", "frame", `frame 0\n${TEXT}\nend\nrumble "Pad" {"strength":0.5,"motors":[1,2]}\nok\n`],
    ["hello-v2", "hello", 'ok ui-preview 2 "" ""\n'],
  ])("%s changes the reply to %s", async (fault, request, reply) => {
    expect((await served(fault, request)).stdout).toBe(reply);
  });

  it("unknown-style waits for a box", async () => {
    expect((await served("unknown-style", "frame")).host.unfiredFaults).toEqual(["unknown-style"]);
    expect((await served("unknown-style", "frame", "box P")).stdout).toMatch(/^box .*\nstyle shimmer /m);
  });

  it("split-utf8 cuts inside a character, and leaves ASCII alone", async () => {
    const { writes, stdout } = await served("split-utf8=1", "reset", "frame");
    expect(writes.map((bytes) => isUtf8(bytes))).toEqual([true, false, false]);
    expect(stdout).toBe(`ok\nframe 0\n${TEXT}\nend\nok\n`);
  });

  it("stderr-noise leaves stdout as it was", async () => {
    const { stdout, noise } = await served("stderr-noise", "reset", "reset");
    expect([stdout, noise.length, noise[0].length > 16_000]).toEqual(["ok\nok\n", 2, true]);
  });

  it("die-mid-frame stops inside a line, and answers no more", async () => {
    const { stdout, host } = await served("die-mid-frame", "frame", "hello");
    expect(stdout).toBe("frame 0\ntext 0 0 16 8");
    await expect(host.send("hello")).rejects.toThrow("the host has died");
  });

  it("stall makes a client time out", async () => {
    const host = await hostFor({ faults: ["stall=600000"] });
    await showCounter(host.client);
    const transport = async (line) => (await host.send(line)).trimEnd().split("\n");
    await expect(new PreviewClient({ transport, timeoutMs: 300 }).frame()).rejects.toThrow("no reply within 300 ms");
  });
});
