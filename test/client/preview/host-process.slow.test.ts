import { expect, it, onTestFinished, vi } from "vitest";
import { HostProcess } from "../../../client/preview/host-process.ts";

/** A host that runs each request line as JavaScript, with `say` to write. */
const PUPPET = `
  const say = (text) => process.stdout.write(text);
  require('readline').createInterface({ input: process.stdin }).on('line', (line) => eval(line));`;

function puppet(options = {}, command = [process.execPath, "-e", PUPPET]) {
  const host = new HostProcess(command, options);
  onTestFinished(() => host.close());
  return host;
}

it("gives each pipelined request its own lines", async () => {
  const host = puppet();
  const replies = await Promise.all([host.send(`say('okay\\nok\\n')`), host.send(`say('fail "no"\\n')`)]);
  expect(replies).toEqual([["okay", "ok"], ['fail "no"']]);
  expect(await host.close()).toMatchObject({ status: 0 });
});

it("joins a character that is cut across chunks", async () => {
  const cut = `{ const b = Buffer.from('é\\nok\\n'); say(b.subarray(0, 1)); setTimeout(() => say(b.subarray(1)), 20); }`;
  expect(await puppet().send(cut)).toEqual(["é", "ok"]);
});

it("times out, and keeps the late reply from the next request", async () => {
  const host = puppet({ timeoutMs: 3000 });
  await expect(host.send("say('frame 0\\n')")).rejects.toThrow(
    'no reply within 3000 ms; its output stops at "frame 0"',
  );
  expect(await host.send("say('ok\\nmine\\nok\\n')")).toEqual(["mine", "ok"]);
});

it("reports a death with the end of stderr, then and afterwards", async () => {
  const host = puppet();
  const message = /the host exited with status 3.*\nIts stderr ended with:\nboom$/;
  await expect(host.send("say('rect 0'); console.error('boom'); process.exit(3)")).rejects.toThrow(message);
  await expect(host.send("hello")).rejects.toThrow(message);
  expect(host.unclaimedOutput).toBe("rect 0");
});

it("ends a host that floods", async () => {
  const host = puppet({ maxReplyCharacters: 10_000 });
  await expect(host.send("setInterval(() => say('x'.repeat(5000)), 1)")).rejects.toThrow("flooded its output");
});

it("ends a host that answers twice, rather than shift every later reply", async () => {
  const host = puppet();
  await host.send("say('ok\\nok\\n')");
  await expect(host.send("0")).rejects.toThrow('wrote "ok" when no request was waiting');
});

it("says that a program is missing, and refuses two lines as one request", async () => {
  const host = puppet({}, ["./no-such-host"]);
  await expect(host.send("a\nb")).rejects.toThrow("a request is one line");
  await expect(host.send("hello")).rejects.toThrow("could not be started: no such file or directory");
});

it.skipIf(process.platform === "win32")("leaves no process behind a shell", async () => {
  const host = puppet({}, `"${process.execPath}" -e "${PUPPET}"; true`);
  const [pid] = await host.send("setInterval(() => {}, 1000); say(process.pid + '\\nok\\n')");
  await host.close();
  await vi.waitFor(() => expect(() => process.kill(Number(pid), 0)).toThrow(), 20_000);
});
