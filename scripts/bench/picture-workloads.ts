import assert from "node:assert/strict";
import { linkSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCanvas } from "@napi-rs/canvas";
import { appOf, assertFullScreenPng, batch, RobotSubject } from "./subjects.ts";
import { timeRounds } from "./timing.ts";
import type { Workload } from "./workload.ts";

const ROUNDS = 5;

function largePicture(): Buffer {
  const context = createCanvas(1024, 1024).getContext("2d");
  for (let at = 0; at < 1024; at += 4) {
    context.fillStyle = `hsl(${at}, 70%, 50%)`;
    context.fillRect(at, at / 2, 512, 512);
  }
  return context.canvas.encodeSync("png");
}

/** Each picture is a file of its own, and each round draws all of them at another width. */
function screenshotOf(what: string, element: (file: string) => string): Workload {
  const measure = async (count: number): Promise<number> => {
    const files = Array.from({ length: count }, (_, index) => `${index}.png`);
    const xml = `<div><row wrap="wrap">${files.map(element).join("")}</row></div>`;
    const game = await RobotSubject.start(appOf(xml, ".tile { width: {96 + round % 2}; height: 96 }", { round: 0 }));
    writeFileSync(join(game.folder, "large.png"), largePicture());
    for (const file of files) linkSync(join(game.folder, "large.png"), join(game.folder, file));
    let before = Buffer.alloc(0);
    return timeRounds(ROUNDS, (round) => async () => {
      await game.send(batch([["cmd", `TEXT: round=${round + 1}`]]));
      await game.send(batch([["screenshot"]]));
      const png = readFileSync(join(game.folder, "screenshot.png"));
      assertFullScreenPng(png);
      assert.ok(!png.equals(before), "the picture did not change");
      before = png;
    }).finally(() => game.close());
  };
  return { label: `files: distinct 1024² ${what}, all resized and a screenshot`, size: 100, measure };
}

export const PICTURE_WORKLOADS: readonly Workload[] = [
  screenshotOf("pictures", (file) => `<img class="tile" src="${file}"/>`),
  screenshotOf("nine-slices", (file) => `<div class="tile" border-image="url(${file}) 100 / 10"/>`),
];
