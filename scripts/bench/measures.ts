/** What is compared with Chromium, and by how many times we aim to beat it at each number of elements. */
export const MEASURES = {
  start: { label: "spawn to first frame, ms", targets: { 1000: 6, 10000: 3 } },
  oneText: { label: "one text changed, ms", targets: { 1000: 3, 10000: 6 } },
  everyText: { label: "every text changed, ms", targets: { 1000: 7, 10000: 5 } },
  click: { label: "click and read back, ms", targets: { 1000: 4, 10000: 15 } },
  screenshot: { label: "one text changed and a PNG, ms", targets: { 1000: 4, 10000: 4 } },
  memory: { label: "memory after the first frame, MB", targets: { 1000: 3.5, 10000: 3 } },
};

export type Figures = Record<keyof typeof MEASURES, number>;

export const ROUNDS = { start: 5, quick: 41, picture: 11 };
