import { MAX_LINE_BYTES } from "../host.ts";

const LF = 0x0a;

/** Cuts a stream of bytes into request lines. One over the limit is dropped as it comes, and given as `undefined`. */
export class RequestLines {
  private pieces: Buffer[] = [];
  private length = 0;
  /** It drops the BOM that some shells put before what they pipe. */
  private readonly decoder = new TextDecoder();

  *push(chunk: Buffer): Generator<string | undefined> {
    let start = 0;
    for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, start)) {
      this.keep(chunk.subarray(start, end));
      start = end + 1;
      yield this.takeLine();
    }
    this.keep(chunk.subarray(start));
  }

  /** A last line with no LF is still a request. */
  *end(): Generator<string | undefined> {
    if (this.length > 0) yield this.takeLine();
  }

  private keep(piece: Buffer): void {
    this.length += piece.length;
    if (this.length > MAX_LINE_BYTES) this.pieces = [];
    else if (piece.length > 0) this.pieces.push(piece);
  }

  private takeLine(): string | undefined {
    const { pieces, length } = this;
    this.pieces = [];
    this.length = 0;
    return length > MAX_LINE_BYTES
      ? undefined
      : this.decoder.decode(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));
  }
}
