import type { Host } from "../../host/host.ts";
import { startHost } from "../../host/node/start-host.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";

export interface OpenHostOptions {
  /** Default `spec`. */
  readonly dialect?: DialectName | undefined;
  /** The folder of a `font.json` to measure text with. */
  readonly font?: string | undefined;
  /** What the paths in requests are relative to. Default: the working directory. */
  readonly folder?: string | undefined;
  readonly onProblem?: ((message: string) => void) | undefined;
}

/** A host with nothing before it. As with the real one, a font that cannot be read is only complained of. */
export async function openHost({ dialect, font, folder, onProblem }: OpenHostOptions): Promise<Host> {
  const host = await startHost({ dialect, folder });
  if (font !== undefined && (await host.answer(`font ${JSON.stringify(font)}`)) !== "ok\n") {
    onProblem?.(`no font.json with "adv" in ${font}`);
  }
  return host;
}
