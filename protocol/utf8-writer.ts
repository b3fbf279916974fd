const LAST_ASCII = 0x7f;
/** Calling the encoder costs as much as copying this many characters one by one. */
const LONGEST_COPIED = 48;
const MOST_BYTES_PER_UNIT = 3;
const ALWAYS_KEPT_BYTES = 1024 * 1024;

const ENCODER = new TextEncoder();

/** Gathers text as UTF-8. Unlike joining strings, that leaves no garbage and nothing to flatten or encode afterwards. */
export class Utf8Writer {
  byteCount = 0;
  /** The length that it would have as a string. */
  characterCount = 0;
  #bytes = new Uint8Array();

  /** A view of what has been written, which holds until the writer is cleared. */
  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.byteCount);
  }

  /** Starts again, and lets go of its memory if that is far more than the next text is likely to need. */
  clear(likelyBytes: number): void {
    this.byteCount = 0;
    this.characterCount = 0;
    if (this.#bytes.length > 4 * likelyBytes + ALWAYS_KEPT_BYTES) this.#bytes = new Uint8Array();
  }

  /** Room that is never written costs no memory, whereas growing step by step leaves copies behind. */
  reserve(room: number): void {
    if (this.byteCount + room <= this.#bytes.length) return;
    const written = this.bytes;
    this.#bytes = new Uint8Array(Math.max(this.byteCount + room, 2 * this.#bytes.length));
    this.#bytes.set(written);
  }

  /** Writes a text and then one ASCII character, such as the space or the LF after a word. */
  word(text: string, separator: number): void {
    const { length } = text;
    let end = this.byteCount;
    if (end + length * MOST_BYTES_PER_UNIT >= this.#bytes.length) this.reserve(length * MOST_BYTES_PER_UNIT + 1);
    const bytes = this.#bytes;
    let at = 0;
    if (length <= LONGEST_COPIED) {
      for (; at < length; at++) {
        const code = text.charCodeAt(at);
        if (code > LAST_ASCII) break;
        bytes[end++] = code;
      }
    }
    if (at < length) end += ENCODER.encodeInto(text.slice(at), bytes.subarray(end)).written;
    bytes[end] = separator;
    this.byteCount = end + 1;
    this.characterCount += length + 1;
  }

  /** Writes text that has been encoded before. */
  copy(encoded: Uint8Array, characterCount: number): void {
    this.reserve(encoded.length);
    this.#bytes.set(encoded, this.byteCount);
    this.byteCount += encoded.length;
    this.characterCount += characterCount;
  }
}
