import { cpus } from "node:os";
import { Command } from "commander";
import { DRIVE_WORKLOADS } from "./drive-workloads.ts";
import { ENGINE_WORKLOADS } from "./engine-workloads.ts";
import { EXEC_WORKLOADS } from "./exec-workloads.ts";
import { HOST_INPUT_WORKLOADS } from "./host-input-workloads.ts";
import { HOST_WORKLOADS } from "./host-workloads.ts";
import { LAYOUT_WORKLOADS } from "./layout-workloads.ts";
import { MENU_WORKLOADS } from "./menu-workloads.ts";
import { compareWithChromium } from "./peer.ts";
import { PICTURE_WORKLOADS } from "./picture-workloads.ts";
import { PLUGIN_WORKLOADS } from "./plugin-workloads.ts";
import { RELAY_WORKLOADS } from "./relay-workloads.ts";
import { SIBLING_WORKLOADS } from "./sibling-workloads.ts";
import { measureSteadyState } from "./steady.ts";
import { measureTraces } from "./trace.ts";
import { timeTranscript } from "./transcript.ts";
import { timeWorkloads } from "./workload.ts";

interface Options {
  readonly sizes: string;
  readonly match: string;
  readonly transcript?: string;
}

const program = new Command("npm run bench --")
  .argument("[parts...]", "any of chromium, wide, trace and steady", ["chromium", "wide", "trace", "steady"])
  .option("--sizes <list>", "the numbers of elements to compare with Chromium", "50,1000,10000")
  .option("--match <text>", "only the wide work whose label has this text", "")
  .option("--transcript <file>", "time the requests of this ui-preview case, and nothing else")
  .parse();
const { sizes, match, transcript } = program.opts<Options>();
const parts: readonly string[] = transcript ? [] : program.processedArgs[0];

// Node reads those certificates at every start, which would add the same tens of milliseconds to each side.
delete process.env.NODE_EXTRA_CA_CERTS;
console.log(
  `${cpus().length} cores (${cpus()[0]?.model}), ${process.platform} ${process.arch}, Node ${process.version}`,
);
if (transcript) await timeTranscript(transcript);
if (parts.includes("chromium")) await compareWithChromium(sizes.split(",").map(Number));
if (parts.includes("wide"))
  await timeWorkloads(
    [
      ...HOST_WORKLOADS,
      ...HOST_INPUT_WORKLOADS,
      ...LAYOUT_WORKLOADS,
      ...ENGINE_WORKLOADS,
      ...SIBLING_WORKLOADS,
      ...MENU_WORKLOADS,
      ...PICTURE_WORKLOADS,
      ...EXEC_WORKLOADS,
      ...RELAY_WORKLOADS,
      ...PLUGIN_WORKLOADS,
      ...DRIVE_WORKLOADS,
    ].filter(({ label }) => label.includes(match)),
  );
if (parts.includes("trace")) await measureTraces();
if (parts.includes("steady")) await measureSteadyState();
