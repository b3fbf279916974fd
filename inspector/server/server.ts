import type { AddressInfo } from "node:net";
import fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest, type RouteOptions } from "fastify";
import { describeFailure } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { describeMismatch, HttpError, statusOf } from "./errors.ts";
import { Guard, LOOPBACK, SAFETY_HEADERS } from "./guard.ts";
import { addPage } from "./page.ts";
import { FORMATS, fields } from "./schemas.ts";

/** A body may be as long as a request line or a `robot_in.txt`. */
const MAX_BODY_BYTES = 64 * 1024 * 1024;

export interface Inspector {
  /** The page's address, ending with `/`. The API is under `api/`. Whoever has the address is let in. */
  readonly address: string;
  /** Drops every connection, so it never waits for a browser. */
  close(): Promise<void>;
}

/** Serves the page, and under `api/` the routes that `addApi` adds. Port 0 is any free one. */
export async function startServer(port: number, addApi: (api: FastifyInstance) => void): Promise<Inspector> {
  const guard = new Guard();
  const admit = (request: FastifyRequest, reply: FastifyReply): HttpError | undefined => {
    reply.headers(SAFETY_HEADERS);
    const refusal = guard.refusal(request.raw);
    if (refusal === undefined) return undefined;
    // The body of a refused request is left unread, however long it is.
    reply.header("connection", "close");
    return new HttpError(403, refusal);
  };

  const server = fastify({
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: true,
    return503OnClosing: false,
    ajv: {
      customOptions: {
        coerceTypes: false,
        removeAdditional: false,
        allowUnionTypes: true,
        discriminator: true,
        formats: FORMATS,
      },
    },
    schemaErrorFormatter: describeMismatch,
    // A path that cannot be decoded reaches no hook.
    frameworkErrors: (_error, request, reply) =>
      sendError(admit(request, reply) ?? new HttpError(400, "the path cannot be decoded"), request, reply),
  });
  server.addHook("onRequest", (request, reply, done) => done(admit(request, reply)));
  readBodiesAsJson(server);
  server.setErrorHandler(sendError);
  server.setNotFoundHandler(({ method, url }) => {
    throw new HttpError(404, `there is no ${method} ${url.replaceAll(guard.token, "…")}`);
  });
  addPage(server);
  server.register(async (api) => addApi(api.addHook("onRoute", refuseUnlistedFields)), { prefix: "/:token/api" });

  await server.ready();
  try {
    await server.listen({ host: LOOPBACK, port });
  } catch (cause) {
    await server.close();
    const advice = "give another, or 0 for any free one";
    throw new SetupError(`the inspector cannot use port ${port}: ${describeFailure(cause)}; ${advice}`, { cause });
  }
  const listening = server.server.address() as AddressInfo;
  return { address: `http://${listening.address}:${listening.port}/${guard.token}/`, close: () => server.close() };
}

/** A route that names no fields for its query or body takes none, so that `step?frames=10` cannot quietly run one frame. */
function refuseUnlistedFields(route: RouteOptions): void {
  const hasBody = route.method === "POST" || route.method === "DELETE";
  route.schema = { querystring: fields({}), ...(hasBody && { body: fields({}) }), ...route.schema };
}

/** The Content-Type is ignored, since `curl -d` and most HTTP libraries guess another. No body is an empty object. */
function readBodiesAsJson(server: FastifyInstance): void {
  server.addHook("onRequest", async ({ raw }) => {
    raw.headers["content-type"] = "application/json";
  });
  server.removeAllContentTypeParsers();
  server.addContentTypeParser("*", { parseAs: "buffer" }, async (_request: FastifyRequest, bytes: Buffer) => {
    try {
      return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes).trim() || "{}");
    } catch (error) {
      throw new HttpError(400, `the body is not JSON in UTF-8: ${describeFailure(error)}`);
    }
  });
  server.addHook("preValidation", async (request) => {
    request.body ??= {};
  });
}

function sendError(error: Error, _request: FastifyRequest, reply: FastifyReply): void {
  const status = statusOf(error);
  reply.status(status).send({ error: status === 413 ? "the body is over the limit of 64 MB" : error.message });
}
