import { once } from "node:events";
import type { ServerResponse } from "node:http";
import type { FastifyInstance } from "fastify";
import type { Tracer } from "../../kit/trace/tracer.ts";
import type { RecordedEntries } from "../api.ts";
import { HttpError } from "../server/errors.ts";
import { fields, QUERY_COUNT, TEXT } from "../server/schemas.ts";

/** A browser that has stopped reading must not keep the process alive for longer than this. */
const HAND_OVER_MS = 3000;

const query = (required: Parameters<typeof fields>[0]) => ({ schema: { querystring: fields(required) } });

/** The routes by which the page reads the recording. They are its own, and no part of the HTTP API. */
export class PageRoutes {
  readonly #tracer: Tracer;
  /** Each open page keeps one request waiting for the end of the run. */
  readonly #awaitingEnd = new Map<ServerResponse, (trace: string) => void>();

  constructor(tracer: Tracer) {
    this.#tracer = tracer;
  }

  addTo(api: FastifyInstance): void {
    const { recording } = this.#tracer;

    api.get<{ Querystring: { since: string } }>(
      "/page/entries",
      query({ since: QUERY_COUNT }),
      ({ query }): RecordedEntries => {
        return { entries: recording.entriesAfter(Number(query.since)), gaps: recording.gaps };
      },
    );

    api.get<{ Querystring: { number: string } }>("/page/snapshots", query({ number: QUERY_COUNT }), ({ query }) => {
      return recording.snapshotsAround(Number(query.number));
    });

    api.get<{ Querystring: { id: string } }>("/page/file", query({ id: TEXT }), ({ query }) => {
      const file = recording.file(query.id);
      if (!file) throw new HttpError(404, "the recording has no such file");
      return file;
    });

    api.get("/page/ending", (_request, { raw: response }) => {
      this.#tracer.openPages++;
      response.on("close", () => {
        this.#tracer.openPages--;
        this.#awaitingEnd.delete(response);
      });
      return new Promise<string>((resolve) => this.#awaitingEnd.set(response, resolve));
    });
  }

  /** Gives each open page the whole run, so that it goes on working without the server. */
  async handOverTrace(): Promise<void> {
    if (this.#awaitingEnd.size === 0) return;
    const trace = JSON.stringify(this.#tracer.trace);
    const signal = AbortSignal.timeout(HAND_OVER_MS);
    await Promise.allSettled(
      Array.from(this.#awaitingEnd, ([response, answer]) => {
        answer(trace);
        return once(response, "close", { signal });
      }),
    );
  }
}
