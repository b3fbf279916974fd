import { pluginLoader } from "../../kit/plugins/sources.ts";
import type { AnySession } from "../../kit/session/session.ts";
import { packagePath } from "../../platform/package-path.ts";
import type { CommandLine } from "../../platform/process-tree.ts";
import type { ProtocolName } from "../../protocol/dialect-table.ts";
import type { Mismatch, TargetFlags } from "./case.ts";

export function ownCommand(...args: string[]): string[] {
  return [process.execPath, packagePath("dist", "understudy.js"), ...args];
}

export function pluginFlags(plugins: readonly string[] = []): string[] {
  return plugins.flatMap((file) => ["--plugin", file]);
}

/** A plug-in that cannot be loaded is a mistake in the set-up, rather than a failure of every case. */
export async function checkPlugins(options: TargetFlags): Promise<void> {
  await pluginLoader(options)?.({ onFailure: () => {} });
}

/** The command that starts a target with the plug-ins in front of it. */
export function inFrontOf(protocol: ProtocolName, target: string, options: TargetFlags): CommandLine {
  const { plugins, dialect, timeout } = options;
  if (!plugins?.length) return target;
  const relayed = ["--dialect", dialect, "--target", target, "--target-timeout", String(timeout)];
  return ownCommand(protocol, ...pluginFlags(plugins), ...relayed);
}

/** A case may well break the app's script on purpose, so only these failures count against it. */
export function pluginFailures({ failures }: AnySession): string[] {
  return failures.filter((message) => message.startsWith("plug-in "));
}

/** A case that expects an error must not pass on the error of a plug-in that has failed. */
export function mismatchOfFailures(failures: readonly string[] = []): Mismatch | undefined {
  if (failures.length === 0) return undefined;
  return { line: 1, request: "(the whole case)", expected: "no plug-in to fail", got: failures };
}
