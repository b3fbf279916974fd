import { expect, it } from "vitest";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { builtInCases, failures } from "./support/suites.ts";
import { alteredHost } from "./support/wrappers.ts";

it("passes a host with none of the later requests and properties in the spec and engine dialects", async () => {
  const first = { request: (line) => line.replace(/^hold\b|text-transform|letter-spacing|(?<=\W)t(?=\()/g, "unknown") };
  for (const dialect of ["spec", "engine"]) {
    expect(await failures(builtInCases(transcriptFormat, dialect), alteredHost(first, dialect))).toEqual([]);
  }
});
