import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { transcriptFormat } from "../../../conformance/suite/preview/transcript.ts";
import { builtInCases } from "../../conformance/support/suites.ts";
import { UNDERSTUDY } from "../../support/bins.ts";

it("relays a host's stdout byte for byte, for the requests of every conformance case", () => {
  const requests = builtInCases(transcriptFormat, "latest").flatMap(({ script }) => script.exchanges);
  const input = requests.flatMap(({ request }) => (/^\s*quit\b/.test(request) ? [] : `${request}\n`)).join("");
  const stdoutOf = (...flags) =>
    spawnSync(process.execPath, [UNDERSTUDY, "ui-preview", ...flags], { input, maxBuffer: 2 ** 28 }).stdout;
  const direct = stdoutOf("--dialect", "latest");
  const relayed = stdoutOf("--lint", "warn", "--target", `node "${UNDERSTUDY}" ui-preview --dialect latest`);
  expect(direct.toString().match(/^(ok|fail)\b/gm)).toHaveLength(input.split("\n").length - 1);
  expect(relayed.equals(direct)).toBe(true);
});
