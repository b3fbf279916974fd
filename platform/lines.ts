const LF = 0x0a;

/**
 * Cuts a stream of bytes into lines, without their LFs. A CR does not end a line, which rules out `readline`. A line of
 * over `maxBytes` is dropped as it arrives, and given as `undefined`.
 */
export class LineCutter {
  readonly #maxBytes: number;
  #pieces: Buffer[] = [];
  #length = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** What has arrived since the last LF. */
  get unfinished(): Buffer {
    return Buffer.concat(this.#pieces);
  }

  get unfinishedBytes(): number {
    return this.#length;
  }

  *push(chunk: Buffer): Generator<Buffer | undefined> {
    let start = 0;
    for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, start)) {
      this.#keep(chunk.subarray(start, end));
      start = end + 1;
      yield this.#takeLine();
    }
    this.#keep(chunk.subarray(start));
  }

  /** As `push` with no limit, but it decodes the lines together, which is several times quicker for many short ones. */
  pushAsText(chunk: Buffer, encoding: BufferEncoding): string[] {
    const end = chunk.lastIndexOf(LF);
    if (end >= 0) this.#keep(chunk.subarray(0, end));
    const lines = end >= 0 ? this.#takeLine()?.toString(encoding).split("\n") : undefined;
    this.#keep(chunk.subarray(end + 1));
    return lines ?? [];
  }

  /** A last line with no LF is still a line. */
  *end(): Generator<Buffer | undefined> {
    if (this.#length > 0) yield this.#takeLine();
  }

  #keep(piece: Buffer): void {
    this.#length += piece.length;
    if (this.#length > this.#maxBytes) this.#pieces = [];
    else if (piece.length > 0) this.#pieces.push(piece);
  }

  #takeLine(): Buffer | undefined {
    const line = this.#pieces.length === 1 ? this.#pieces[0] : this.unfinished;
    const fits = this.#length <= this.#maxBytes;
    this.#pieces = [];
    this.#length = 0;
    return fits ? line : undefined;
  }
}

/** The lines of a stream, as `LineCutter` gives them. The stream is read no further ahead than one chunk. */
export async function* readLines(input: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Buffer | undefined> {
  const cutter = new LineCutter(maxBytes);
  for await (const chunk of input) yield* cutter.push(chunk);
  yield* cutter.end();
}
