import { readText } from "../../platform/disk.ts";
import { PreviewSubject } from "./subjects.ts";
import { figure, startTable } from "./table.ts";
import { median } from "./timing.ts";

const RUNS = 5;

/** Times the requests of a ui-preview case, such as a recording of a game's own screens, on fresh hosts. */
export async function timeTranscript(path: string): Promise<void> {
  const requests = readText(path)
    .split(/\r?\n/)
    .flatMap((line) => (line.startsWith("> ") ? [line.slice(2)] : []));
  const firstFrames: number[] = [];
  const laterFrames: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    let began = performance.now();
    let frames = firstFrames;
    let pending: string[] = [];
    const host = new PreviewSubject();
    for (const line of requests) {
      pending.push(line);
      if (!/^(frame|tree|box|rules)\b/.test(line)) continue;
      await host.send(pending);
      if (line.startsWith("frame")) frames.push(performance.now() - began);
      [frames, pending, began] = [laterFrames, [], performance.now()];
    }
    await host.close();
  }
  const printRow = startTable(path, ["Work", "ms"]);
  printRow(["spawn to first frame", figure(median(firstFrames))]);
  printRow(["each later frame, with the requests before it", figure(median(laterFrames))]);
}
