import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { join } from "node:path";
import { cannot } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { messageOf } from "../../protocol/refusal.ts";
import type { Streams } from "../serve/stdio.ts";
import { Channel, type Frame, type HostStart, readFrames, writeFrame } from "./shim-frames.ts";

/** A shim that a studio has started. */
export interface Shim extends HostStart {
  readonly streams: Streams;
  /** Resolves if the shim's process is killed. */
  readonly gone: Promise<void>;
}

/** macOS has the least room for a socket's path, and a longer one is cut short in silence. */
const MAX_SOCKET_PATH_BYTES = 103;

/** Listens for shims, on a socket in a folder that only this user can enter; on Windows, on a pipe with a secret name. */
export class ShimServer {
  readonly address: string;
  readonly #server = createServer();
  readonly #serving = new Map<Socket, Promise<void>>();

  /** `serve` gives the exit status of the shim's host. */
  constructor(folder: string, serve: (shim: Shim) => Promise<number>, onFailure: (message: string) => void) {
    this.address = process.platform === "win32" ? `\\\\.\\pipe\\understudy-${randomUUID()}` : join(folder, "hosts");
    this.#server.on("connection", (socket) => {
      const served = attend(socket, serve)
        .catch((error) => onFailure(`a host could not be served: ${messageOf(error)}`))
        .finally(() => socket.end());
      this.#serving.set(socket, served);
      socket.on("close", () => void served.then(() => this.#serving.delete(socket)));
    });
  }

  async listen(): Promise<void> {
    if (Buffer.byteLength(this.address) > MAX_SOCKET_PATH_BYTES) {
      throw new SetupError(`${this.address} is too long a path for a socket; set TMPDIR to a shorter one`);
    }
    await once(this.#server.listen(this.address), "listening").catch((cause) => {
      throw cannot(`listen at ${this.address}`, cause);
    });
  }

  async close(): Promise<void> {
    this.#server.close();
    for (const socket of this.#serving.keys()) socket.destroy();
    await Promise.all(this.#serving.values());
  }
}

async function attend(socket: Socket, serve: (shim: Shim) => Promise<number>): Promise<void> {
  const gone = new Promise<void>((resolve) => socket.on("error", () => {}).on("close", () => resolve()));
  const frames = readFrames(socket);
  const { value: first } = await frames.next();
  if (!first) return;
  const streams: Streams = {
    stdin: inputOf(frames),
    stdout: (data) => writeFrame(socket, Channel.stdout, data),
    stderr: (data) => writeFrame(socket, Channel.stderr, data),
  };
  const status = await serve({ ...(JSON.parse(first.data.toString()) as HostStart), streams, gone });
  await writeFrame(socket, Channel.exit, String(status));
}

/** This calls `next` itself, since leaving a `for await` would close the socket before the exit status has been sent. */
async function* inputOf(frames: AsyncGenerator<Frame>): AsyncGenerator<Buffer> {
  for (let { value } = await frames.next(); value?.data.length; { value } = await frames.next()) yield value.data;
}
