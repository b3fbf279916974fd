/** Parameters by name. One that is `undefined` is left out, and a boolean is written `yes` or `no`. */
export type RequestParameters = Readonly<Record<string, string | number | boolean | undefined>>;

interface OutgoingRequest {
  readonly id: string;
  readonly command: string;
  readonly parameters?: RequestParameters | undefined;
}

/** A request that the file format cannot carry: it has no quoting. */
export class UnwritableRequest extends Error {
  override readonly name = "UnwritableRequest";
}

/** The engine drops whatever comes before a key's first letter when it looks for these two. */
const RESERVED_KEY = /^[^a-z]*(id|cmd)$/i;
const KEY = /^[^:\s\p{Cc}]+$/u;

/** The text of a `robot_in.txt`. No name or value can add a line or a request to it. */
export function writeBatch(requests: readonly OutgoingRequest[]): string {
  return `${requests.map(writeRequest).join("---\n")}===\n`;
}

function writeRequest({ id, command, parameters = {} }: OutgoingRequest): string {
  if (command.trim() === "") throw new UnwritableRequest("a request needs a command");
  let text = writeLine("ID", id) + writeLine("CMD", command);
  for (const [key, value] of Object.entries(parameters)) {
    if (!KEY.test(key) || RESERVED_KEY.test(key)) {
      throw new UnwritableRequest(`${JSON.stringify(key)} cannot be the name of a parameter`);
    }
    if (typeof value === "boolean") text += writeLine(key, value ? "yes" : "no");
    else if (value !== undefined) text += writeLine(key, String(value));
  }
  return text;
}

function writeLine(key: string, value: string): string {
  if (/[\r\n]/.test(value)) throw new UnwritableRequest(`${key} cannot hold a line break: ${JSON.stringify(value)}`);
  return `${key}: ${value}\n`;
}
