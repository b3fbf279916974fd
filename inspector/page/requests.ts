// Addresses are relative, so each carries the token that is in the page's own address.

/** The server has answered with an error. */
export class Refused extends Error {}

type Query = Readonly<Record<string, string | number>>;

async function call(path: string, query: Query, init?: RequestInit): Promise<Response> {
  const fields = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  const response = await fetch(`api/${path}?${fields}`, init);
  if (!response.ok) throw new Refused((await response.json()).error);
  return response;
}

export async function get<Answer>(path: string, query: Query = {}): Promise<Answer> {
  return (await call(path, query)).json();
}

export async function getBlob(path: string, query: Query): Promise<Blob> {
  return (await call(path, query)).blob();
}

/** With `keepalive`, the request is sent even if the page is being closed. */
export async function post<Answer>(path: string, body: object = {}, keepalive = false): Promise<Answer> {
  return (await call(path, {}, { method: "POST", body: JSON.stringify(body), keepalive })).json();
}

export async function remove<Answer>(path: string, query: Query = {}): Promise<Answer> {
  return (await call(path, query, { method: "DELETE" })).json();
}

export function explainFailure(error: unknown): string {
  return error instanceof Refused ? error.message : "the inspector does not answer";
}

/** Posts on the user's behalf. It never rejects: a refusal is shown on the page. */
export type Act = (path: string, body?: object) => Promise<void>;
