export type Forward<Request, Answer> = (request: Request) => Promise<Answer>;

/** Something that answers the requests of one name, or with `"*"` all. It may ask what is behind it any number of times. */
export interface Wrapper<Request, Answer> {
  readonly name: string;
  /** It never rejects. */
  run(request: Request, forward: Forward<Request, Answer>): Promise<Answer>;
}

const takes = (wrapper: { readonly name: string }, name: string) => wrapper.name === name || wrapper.name === "*";

export function wraps(wrappers: readonly { readonly name: string }[], name: string): boolean {
  return wrappers.some((wrapper) => takes(wrapper, name));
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
