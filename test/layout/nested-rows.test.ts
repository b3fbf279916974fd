import fc from "fast-check";
import { expect, it } from "vitest";
import { errorsIn, previewHost, textsIn } from "../support/host.ts";
import { runs } from "../support/runs.ts";

it.each([17, 20, 40])("draws a tree view %i levels deep in a narrow panel", async (depth) => {
  const { send, show } = await previewHost();
  await send("viewport 300 900 1");
  const lines = await show("<row><p>+-</p><col><p>folder name</p>".repeat(depth) + "<p>a longish name</p>".repeat(50));
  expect(errorsIn(lines)).toEqual([]);
  expect(textsIn(lines).join(" ").split(" ")).toHaveLength(3 * depth + 150);
});

const sizing = fc.oneof(
  { weight: 6, arbitrary: fc.constant("") },
  fc.constantFrom(
    ...['pad="3.3"', 'margin="0 -9"', 'margin="40"', 'gap="7"', 'gap="-5"', 'max-w="170"', 'min-w="60"', 'w="fill"'],
    ...['size="11.5"', 'letter-spacing="-1.5"', 'w="fill" aspect-ratio="2"', 'text-fit="shrink 6"', "hidden"],
  ),
);
const words = fc.constantFrom("", "+-", "a bb ccc dddd", "some words to wrap", "incomprehensibilities of it");
const text = fc.tuple(sizing, words).map(([attributes, content]) => `<p ${attributes}>${content}</p>`);
const sibling = fc.oneof(
  { weight: 5, arbitrary: text },
  fc.constantFrom('<spacer w="12"/>', '<p w="9%">a b</p>', '<p position="absolute">a bb ccc dddd</p>'),
  fc.array(text, { maxLength: 4 }).map((texts) => `<row wrap="wrap">${texts.join("")}</row>`),
  sizing.map((attributes) => `<div ${attributes}><spacer w="30"/></div>`),
);
const level = fc
  .tuple(sizing, sibling, fc.constantFrom("", "<col>"), sibling)
  .map(([attributes, first, column, second]) => `<row ${attributes.replace("hidden", "")}>${first}${column}${second}`);

it("lays out rows that overflow inside rows as if every width were measured afresh", async () => {
  const [cached, fresh] = [await previewHost(), await previewHost({ caches: false })];
  await fc.assert(
    fc.asyncProperty(
      fc.array(level, { minLength: 7, maxLength: 10 }),
      fc.integer({ min: 40, max: 900 }),
      fc.constantFrom(1, 0.6667),
      async (levels, width, scale) => {
        const answersOf = async ({ send, show }) => [
          await send(`viewport ${width} 900 ${scale}`),
          await show(`${levels.join("")}<col><p>{s}</p><p pad="0 2">a b c d e f</p><p margin="0 9">a b c</p>`, "", {
            s: "the last of all the words",
          }),
          await send('model A {"s": "fewer words"}', "frame"),
          await send("tree"),
        ];
        expect(await answersOf(cached)).toEqual(await answersOf(fresh));
      },
    ),
    runs(40),
  );
});
