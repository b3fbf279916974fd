import { PassThrough } from "node:stream";
import { expect, it, onTestFinished } from "vitest";
import { RelayedHost } from "../../../kit/relay/relayed-host.ts";

/** Relays the bytes to a host that is a line of JavaScript, and gives the bytes that come back. */
async function relayed(code, input, options = {}) {
  const target = [process.execPath, "-e", `const say = (text) => process.stdout.write(text, "latin1"); ${code}`];
  const host = new RelayedHost({ target, dialect: "spec", journal: true, onProblem() {}, ...options });
  onTestFinished(() => host.dispose());
  await host.start();
  const written = [];
  const stdin = typeof input === "string" ? [Buffer.from(input, "latin1")] : input;
  await host.serve({ stdin, stdout: async (data) => void written.push(Buffer.from(data)), stderr: async () => {} });
  await host.dispose();
  return { host, stdout: Buffer.concat(written).toString("latin1") };
}

it("passes bytes that are not UTF-8 both ways", async () => {
  const echo = 'process.stdin.on("data", (line) => say("text " + line.toString("latin1") + "ok\\r\\n"))';
  const { host, stdout } = await relayed(echo, "\xEF\xBB\xBFa \xD0\r\nb\n");
  expect(stdout).toBe("text \xEF\xBB\xBFa \xD0\r\nok\r\ntext b\nok\r\n");
  expect([host.journal.ofType("answer").length, host.failures]).toEqual([2, []]);
});

it("passes on what a dying host wrote, and says how it died", async () => {
  const dying = 'process.stdin.on("data", () => { say("frame 0\\nrect 1"); console.error("boom"); process.exit(9) })';
  const { host, stdout } = await relayed(dying, "frame\nhello\n");
  expect([stdout, host.exitStatus]).toEqual(["frame 0\nrect 1", 9]);
  expect(host.failures).toEqual([expect.stringMatching(/frame: the host exited with status 9.*boom/s)]);
});

it("ends when the host does, though the studio is silent", async () => {
  const { host } = await relayed("process.exit(4)", new PassThrough());
  expect(host.failures).toEqual(["the target exited with status 4"]);
});

it("gives up on a host that never answers", async () => {
  const { host } = await relayed("setTimeout(() => {}, 60000)", "hello\n", { timeoutMs: 100 });
  expect(host.failures).toEqual([expect.stringContaining("hello: the host gave no reply within 100 ms")]);
});
