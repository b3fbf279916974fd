import type { DialectName } from "../../host/dialect.ts";
import { sendTo, serve } from "../../host/node/serve.ts";
import { startHost } from "../../host/node/start-host.ts";

export interface UiPreviewOptions {
  readonly dialect: DialectName;
  readonly font?: string;
}

export async function runUiPreview({ dialect, font }: UiPreviewOptions, ignored: readonly string[]): Promise<void> {
  if (ignored.length > 0) process.stderr.write(`ui-preview: ignoring ${ignored.join(" ")}\n`);
  const host = await startHost({ dialect });
  if (font !== undefined && (await host.answer(`font ${JSON.stringify(font)}`)) !== "ok\n") {
    process.stderr.write(`ui-preview: no font.json with "adv" in ${font}\n`);
  }
  await serve(host, process.stdin, sendTo(process.stdout));
}
