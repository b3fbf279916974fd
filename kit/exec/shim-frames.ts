import type { Socket } from "node:net";

/**
 * One socket carries a host's three streams, its start and its exit status, each piece in a frame: the channel's byte,
 * a 32-bit length, and the data. An empty `stdin` frame is the end of input, since a named pipe cannot be half closed.
 */
export const Channel = { start: 0, stdin: 1, stdout: 2, stderr: 3, exit: 4 } as const;
type Channel = (typeof Channel)[keyof typeof Channel];

/** The data of the `start` frame, as JSON. */
export interface HostStart {
  readonly folder: string;
  readonly args: readonly string[];
}

export interface Frame {
  readonly channel: number;
  readonly data: Buffer;
}

const HEAD_BYTES = 5;

/** Resolves once the frame has been handed to the system, or the other side has gone. */
export function writeFrame(socket: Socket, channel: Channel, data: string | Uint8Array): Promise<void> {
  const body = typeof data === "string" ? Buffer.from(data) : data;
  const head = Buffer.alloc(HEAD_BYTES, channel);
  head.writeUInt32BE(body.length, 1);
  return new Promise((sent) => socket.write(Buffer.concat([head, body]), () => sent()));
}

/** A long frame is given in pieces as they arrive, so only the streams' frames may be long. It ends with the socket. */
export async function* readFrames(socket: Socket): AsyncGenerator<Frame> {
  let unread: Buffer = Buffer.alloc(0);
  let channel = 0;
  let missing = 0;
  try {
    for await (const chunk of socket) {
      unread = unread.length > 0 ? Buffer.concat([unread, chunk]) : chunk;
      while (unread.length >= (missing > 0 ? 1 : HEAD_BYTES)) {
        const start = missing > 0 ? 0 : HEAD_BYTES;
        const length = missing || unread.readUInt32BE(1);
        if (missing === 0) channel = unread.readUInt8(0);
        const data = unread.subarray(start, start + length);
        const isStream = channel !== Channel.start && channel !== Channel.exit;
        if (data.length < length && (!isStream || data.length === 0)) break;
        unread = unread.subarray(start + data.length);
        missing = length - data.length;
        yield { channel, data };
      }
    }
  } catch {
    // A socket whose other side was killed is reset rather than closed.
  }
}
