import fc from "fast-check";
import { expect, it } from "vitest";
import { startHost } from "../../host/node/start-host.ts";
import { OurHost } from "../../kit/endpoints/our-host.ts";
import { serveStdio } from "../../kit/serve/stdio.ts";
import { loadLinePlacer } from "../../layout/node/load-yoga.ts";
import { formStory } from "../support/form-stories.ts";
import { runs } from "../support/runs.ts";
import { story } from "../support/stories.ts";
import { loneChangesStory, neighbourStory, styleStory } from "../support/style-stories.ts";

async function repliesTo(chunks: Buffer[], dialect) {
  let output = "";
  const input = (async function* () {
    yield* chunks;
  })();
  const stdout = async (reply) => {
    output += reply;
  };
  await serveStdio(await OurHost.open({ dialect }), { stdin: input, stdout, stderr: async () => {} });
  return output;
}

/** Plays each story to a host and to one with every cache off. Gives all their replies, which must be the same. */
async function repliesWithAndWithoutCaches(stories, dialect, count: number) {
  const lines = await loadLinePlacer();
  const replies: string[] = [];
  await fc.assert(
    fc.asyncProperty(stories, async (requests: string[]) => {
      const [cached, fresh] = [await startHost({ dialect, lines }), await startHost({ dialect, lines, caches: false })];
      for (const line of requests) {
        const reply = await cached.answer(line);
        expect(reply, line).toBe(await fresh.answer(line));
        replies.push(reply);
      }
    }),
    runs(count),
  );
  expect(replies.filter((reply) => reply.includes("internal error"))).toEqual([]);
  return replies;
}

/** What the forms must reach often enough for the law to say something about it. */
const IN_EVERY_DIALECT = {
  "a click among many siblings": /^call "A" "hit"/m,
  "a placeholder": /"Name"/,
  typing: /^set "A" "s"/m,
};
const IN_LATEST = {
  "a selection": /#5a96ff/,
  "a menu": /"Select all"/,
  "a slid text": /^text -\d/m,
  "a ring border": /^ring .* #ff0000 0.5$/m,
  "a keyed text with values": /"\d+ mal Los"/,
};

/** Declares a test of each law, for one dialect. */
export function hostLaws(dialect) {
  it("answers every request as a host with every cache turned off does", async () => {
    const replies = await repliesWithAndWithoutCaches(story, dialect, 70);
    expect(replies.join("").split("\ntext ").length).toBeGreaterThan(1000);
  });

  it("does so too while one small thing at a time changes under many rules", async () => {
    const replies = await repliesWithAndWithoutCaches(styleStory, dialect, dialect === "latest" ? 10 : 40);
    expect(replies.join("").split("\ntext ").length).toBeGreaterThan(1000);
  });

  it("does so too for every pair of siblings that differ in one thing", async () => {
    const replies = await repliesWithAndWithoutCaches(fc.constant(neighbourStory()), dialect, 1);
    expect(replies.filter((reply) => reply.includes("#112233")).length, "a hovered twin").toBeGreaterThan(0);
  });

  it("does so too for changes that leave the sizes round them as they were", async () => {
    await repliesWithAndWithoutCaches(fc.constant(loneChangesStory()), dialect, 1);
  });

  it("does so too while a form is being filled in", async () => {
    const replies = await repliesWithAndWithoutCaches(formStory, dialect, dialect === "latest" ? 80 : 25);
    for (const [feature, sign] of Object.entries({ ...IN_EVERY_DIALECT, ...(dialect === "latest" && IN_LATEST) }))
      expect(replies.filter((reply) => sign.test(reply)).length, feature).toBeGreaterThan(5);
  });

  it("gives the same replies wherever its input is cut", async () => {
    await fc.assert(
      fc.asyncProperty(story, fc.array(fc.nat()), fc.constantFrom("\n", "\r\n"), async (lines, numbers, ending) => {
        const bytes = Buffer.from(lines.join(ending));
        const cuts = [0, ...numbers.map((number) => number % bytes.length).sort((a, b) => a - b)];
        const whole = await repliesTo([bytes], dialect);
        expect(whole.match(/^(ok|fail)\b/gm)).toHaveLength(lines.length);
        expect(
          await repliesTo(
            cuts.map((cut, index) => bytes.subarray(cut, cuts[index + 1])),
            dialect,
          ),
        ).toBe(whole);
        expect(
          await repliesTo(
            Array.from(bytes, (byte) => Buffer.of(byte)),
            dialect,
          ),
        ).toBe(whole);
      }),
      runs(10),
    );
  });
}
