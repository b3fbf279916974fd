import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { findChromium } from "../../scripts/find-chromium.ts";

const executablePath = findChromium();
if (!executablePath) console.warn("The inspector's page is not tested: no Chromium is on PATH or in CHROMIUM_PATH.");

export const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

/** A suite whose tests are handed `open`, which shows an address in one shared Chromium. */
export function inChromium(name, tests) {
  describe.skipIf(!executablePath)(name, () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath });
    });
    afterAll(() => browser?.close());
    tests((where, viewport?) => open(browser, where, viewport));
  });
}

/** The test fails if the page throws, breaks its content security policy or asks for anything from elsewhere. */
async function open(browser, { address }, viewport = { width: 1366, height: 768 }) {
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security/i.test(message.text()) && faults.push(message.text()));
  page.on(
    "request",
    (sent) =>
      ((sent.url().startsWith(address) || sent.url().startsWith("data:")) && !sent.headers().referer) ||
      faults.push(sent.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  const textOf = (name) => soon(() => page.getByRole("region", { name, exact: true }).innerText());
  return {
    page,
    textOf,
    tab: (name) => page.getByRole("tab", { name }).click(),
    line: (text) => page.getByRole("listbox").getByRole("option").filter({ hasText: text }),
    alerts: () => soon(async () => (await page.getByRole("alert").allInnerTexts()).join()),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    /** At a point of a canvas that wide. */
    async clickPicture(x, y, width) {
      const scale = (await page.locator("canvas").boundingBox()).width / width;
      await page.locator("canvas").click({ position: { x: x * scale, y: y * scale } });
    },
    async send(text) {
      await page.getByLabel("Requests to send").fill(text);
      await page.keyboard.press("Enter");
    },
    colourAt: (x, y) =>
      soon(() =>
        page.locator("canvas").evaluate(
          (canvas, at) =>
            canvas
              .getContext("2d")
              .getImageData(...at, 1, 1)
              .data.join(),
          [x, y],
        ),
      ),
  };
}
