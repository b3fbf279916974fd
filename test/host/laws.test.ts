import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { startHost } from "../../host/node/start-host.ts";
import { OurHost } from "../../kit/endpoints/our-host.ts";
import { serveStdio } from "../../kit/serve/stdio.ts";
import { previewHost, request, textsIn } from "../support/host.ts";
import { runs } from "../support/runs.ts";
import { story } from "../support/stories.ts";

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

describe.each(["spec", "engine"])("the %s dialect", (dialect) => {
  it("answers every request as a host with every cache turned off does", async () => {
    let drawLines = 0;
    await fc.assert(
      fc.asyncProperty(story, async (lines) => {
        const [cached, fresh] = [await startHost({ dialect }), await startHost({ dialect, caches: false })];
        for (const line of lines) {
          const reply = await cached.answer(line);
          expect(reply, line).toBe(await fresh.answer(line));
          expect(reply).not.toContain("internal error");
          drawLines += reply.split("\ntext ").length - 1;
        }
      }),
      runs(100),
    );
    expect(drawLines).toBeGreaterThan(1000);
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
});

it("scrolls a box inside a relative one by its offset once, however many frames there are", async () => {
  const { send, show } = await previewHost();
  await show(
    '<div><div position="relative" left="3"><scroll w="50" h="50" scroll-top="10"><p h="90">a</p></scroll></div></div>',
  );
  expect(await send("input pointer 200 200 0", "frame", "input pointer 201 200 0", "frame")).toContain(
    'text 3 -10 16 8 #eeeeee 1 "a"',
  );
});

it("shows a new model in both of two components that share a key", async () => {
  const { send, show } = await previewHost({ dialect: "engine" });
  await send(request("load", "K", "<div><p>{word}</p></div>", ""), 'model K {"word": "old"}');
  await show('<div><each in="{range(2)}" key="k"><K/></each></div>');
  expect(textsIn(await send('model K {"word": "new"}', "frame"))).toEqual(["new", "new"]);
});
