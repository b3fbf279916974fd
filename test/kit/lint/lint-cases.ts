import { describe, expect, it } from "vitest";

/** Each rule has cases in which it `fires`, with its one message, and cases in which it must be `quiet`. */
export function describeRules(client, rules, cases, findingsOf) {
  describe.each(rules.map(({ name }) => name))(`lint of ${client}: %s`, (rule) => {
    it.each(cases[rule].fires.map(([play, message, options]) => ({ play, message, options })))(
      "says: $message",
      async ({ play, message, options }) => {
        const expected = message instanceof RegExp ? expect.stringMatching(message) : `${rule}: ${message}`;
        expect(await findingsOf(play, options)).toEqual([expected]);
      },
    );

    it("is quiet about a client that does it right", async () => {
      for (const play of cases[rule].quiet) expect(await findingsOf(play)).toEqual([]);
    });
  });
}
