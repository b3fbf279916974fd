// Addresses are relative, so each carries the token that is in the page's own.

/** The server has answered, and said no. */
export class Refused extends Error {}

type Query = Readonly<Record<string, string | number>>;

async function call(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init);
  if (!response.ok) throw new Refused((await response.json()).error);
  return response;
}

function withQuery(path: string, query: Query): string {
  return `${path}?${new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]))}`;
}

export async function get<Answer>(path: string, query: Query = {}): Promise<Answer> {
  return (await call(withQuery(path, query))).json();
}

export async function getPicture(window: string): Promise<ImageBitmap> {
  return createImageBitmap(await (await call(withQuery("picture.png", { window }))).blob());
}

export async function post<Answer>(path: string, body: object = {}): Promise<Answer> {
  const headers = { "content-type": "application/json" };
  return (await call(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

export async function remove<Answer>(path: string): Promise<Answer> {
  return (await call(path, { method: "DELETE" })).json();
}

export function messageOf(error: unknown): string {
  return error instanceof Refused ? error.message : "the inspector does not answer";
}

/** Posts on the user's behalf. It never rejects: a refusal is shown on the page. */
export type Act = (path: string, body?: object) => Promise<void>;
