import { type Inspector, startEngineInspector, startHostInspector } from "../../inspector/index.ts";
import type { TestEngine } from "../../kit/harness/create-engine.ts";
import type { TestHost } from "../../kit/harness/create-host.ts";

// This module loads fastify, so `import()` it only once `--inspect` is given. Port 0 is any free one.

export async function inspectEngine(engine: TestEngine, port: number): Promise<Inspector> {
  return announce(await startEngineInspector(engine, port));
}

export async function inspectHost(host: TestHost, port: number): Promise<Inspector> {
  return announce(await startHostInspector(host, port));
}

/** Never on stdout, which is a host's wire and, under `exec`, the command's own. */
function announce(inspector: Inspector): Inspector {
  process.stderr.write(`understudy: the inspector is at ${inspector.address}\n`);
  return inspector;
}
