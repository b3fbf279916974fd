export interface Position {
  readonly file: string;
  /** Lines and columns count from 1. */
  readonly line: number;
  readonly column: number;
}

/** The text of a template or a stylesheet, with the file name that errors give it. */
export class Source {
  #lineStarts: number[] | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {}

  at(offset: number): Place {
    return { source: this, offset };
  }

  locate(offset: number): Position {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), (match) => match.index + 1)];
    let low = 0;
    let high = this.#lineStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#lineStarts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file: this.file, line: low + 1, column: offset - (this.#lineStarts[low] as number) + 1 };
  }
}

/** Where something was written. Lines are only counted when someone asks. */
export interface Place {
  readonly source: Source;
  readonly offset: number;
}

export function locate(place: Place): Position {
  return place.source.locate(place.offset);
}

/** This replaces each character of a comment, so that offsets into the text stay true. */
export const ERASED = "\0";
