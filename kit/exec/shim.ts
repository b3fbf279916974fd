import { connect } from "node:net";
import { Channel, type HostStart, readFrames, writeFrame } from "./shim-frames.ts";

/** `exec` puts its socket's address here, so that our own host commands join the run as its shims do. */
export const ADDRESS_VARIABLE = "UNDERSTUDY_HOSTS";

const NO_RUN_STATUS = 2;

/** Makes this process stand for a host that lives in `exec`: it passes on the three streams, and exits as the host does. */
export async function joinRun(address: string, args: readonly string[]): Promise<never> {
  const socket = connect(address).on("error", () => {});
  const start: HostStart = { folder: process.cwd(), args };
  void writeFrame(socket, Channel.start, JSON.stringify(start));
  void (async () => {
    for await (const chunk of process.stdin) await writeFrame(socket, Channel.stdin, chunk);
  })()
    .catch(() => {})
    .then(() => writeFrame(socket, Channel.stdin, ""));

  // A studio may have closed stderr, which is no reason to stop. Without stdout there is no more to do.
  process.stdout.on("error", () => process.exit(NO_RUN_STATUS));
  process.stderr.on("error", () => {});
  for await (const { channel, data } of readFrames(socket)) {
    if (channel === Channel.exit) process.exit(Number(data.toString()));
    await new Promise((sent) => (channel === Channel.stdout ? process.stdout : process.stderr).write(data, sent));
  }
  process.stderr.write(`ui-preview: the "understudy exec" that ${ADDRESS_VARIABLE} names has ended\n`);
  return process.exit(NO_RUN_STATUS);
}
