export type Forward<Request, Answer> = (request: Request) => Promise<Answer>;

/** Something that answers the requests of one name, or with `"*"` all. It may ask what is behind it any number of times. */
export interface Wrapper<Request, Answer> {
  readonly name: string;
  /** Gives the answer. The promise never rejects. */
  run(request: Request, forward: Forward<Request, Answer>): Promise<Answer>;
}

/** The promises of answers for which no wrapper has anything left to do: each has handed on its one request, and returned. */
export const HANDED_ON = new WeakSet<Promise<unknown>>();

const takes = (wrapper: { readonly name: string }, name: string) => wrapper.name === name || wrapper.name === "*";

export function wraps(wrappers: readonly { readonly name: string }[], name: string): boolean {
  return wrappers.some((wrapper) => takes(wrapper, name));
}

/** Whether a request of one name meets only wrappers that a request of the other name meets too. */
export function meetsNoMore(wrappers: readonly { readonly name: string }[], name: string, other: string): boolean {
  return wrappers.every((wrapper) => !takes(wrapper, name) || takes(wrapper, other));
}

/** The first wrapper is the nearest to the client. What one forwards meets only those after it. */
export function throughWrappers<Request, Answer>(
  wrappers: readonly Wrapper<Request, Answer>[],
  nameOf: (request: Request) => string,
  last: Forward<Request, Answer>,
): Forward<Request, Answer> {
  return wrappers.reduceRight<Forward<Request, Answer>>(
    (forward, wrapper) => (request) =>
      takes(wrapper, nameOf(request)) ? wrapper.run(request, forward) : forward(request),
    last,
  );
}
