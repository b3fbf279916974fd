import type { FastifySchemaValidationError } from "fastify";
import { ClientError } from "../../client/errors.ts";
import { Refusal } from "../../engine/index.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { UnwritableRequest } from "../../protocol/robot/write-requests.ts";

/** An error that the caller is told of, as `{ "error": message }`. */
export class HttpError extends Error {
  constructor(
    readonly statusCode: 400 | 403 | 404 | 409,
    message: string,
  ) {
    super(message);
  }
}

/** Throws an error again with status 409: the request was sound, but the game's state or its files stood in the way. */
export function asConflict(error: unknown): never {
  throw error instanceof SetupError || error instanceof Refusal ? new HttpError(409, error.message) : error;
}

const CALLERS_MISTAKES = [Refusal, SetupError, ClientError, UnwritableRequest];

export function statusOf(error: Error & { statusCode?: number }): number {
  return error.statusCode ?? (CALLERS_MISTAKES.some((kind) => error instanceof kind) ? 400 : 500);
}

/** Names the field, which the validator's own words leave out when the field is unknown or missing. */
export function describeMismatch([mismatch]: FastifySchemaValidationError[], part: string): Error {
  const { instancePath = "", keyword, params = {}, message } = mismatch ?? {};
  const place = (part === "querystring" ? "query" : part) + instancePath.replaceAll("/", ".");
  const details = new Map([
    ["additionalProperties", `.${params.additionalProperty} is not a known field`],
    ["required", `.${params.missingProperty} is required`],
    ["enum", ` must be one of: ${[params.allowedValues].flat().join(", ")}`],
    ["format", ` must be a ${params.format}`],
  ]);
  return new HttpError(400, place + (details.get(keyword ?? "") ?? ` ${message}`));
}
