/** What is compared with Chromium, and by how many times we aim to beat it at 1,000 elements. */
export const MEASURES = {
  start: { label: "spawn to first frame, ms", target: 4 },
  oneText: { label: "one text changed, ms", target: 2 },
  everyText: { label: "every text changed, ms", target: 2 },
  click: { label: "click and read back, ms", target: 2 },
  screenshot: { label: "one text changed and a PNG, ms", target: 2 },
  memory: { label: "memory after the first frame, MB", target: 3 },
};

export type Figures = Record<keyof typeof MEASURES, number>;

export const ROUNDS = { start: 5, quick: 41, picture: 11 };
