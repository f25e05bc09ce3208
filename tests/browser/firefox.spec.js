// The page in an ordinary Firefox, driven by WebDriver BiDi. $FIREFOX names another one.
import { test as base, expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import puppeteer from "puppeteer-core";
import { firstExisting } from "./find-chromium.js";
import { linkTo, warpscope } from "./workbench.js";

class Tab {
  constructor(page, site) {
    this.page = page;
    this.site = site;
  }

  async open(fragment) {
    await this.page.goto("about:blank");
    await this.page.goto(this.site + fragment);
    await this.drawn();
  }

  async drawn() {
    await this.page.evaluate(async () => {
      for (let calm = 0; calm < 2; calm = document.body.ariaBusy === "false" ? calm + 1 : 0) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  /** The last button that is shown and starts with these words, so one in a dialog comes first. */
  async press(words) {
    const find = (words) =>
      Array.from(document.querySelectorAll("button:enabled")).findLast(
        (button) => button.checkVisibility() && button.textContent.trim().startsWith(words),
      );
    await (await this.page.waitForFunction(find, {}, words)).click();
    await this.drawn();
  }

  async withControl(key) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  async typeAtEnd(text) {
    await this.page.focus(".cm-content");
    await this.withControl("End");
    await this.page.keyboard.type(text);
    await this.drawn();
  }

  expectText(selector) {
    return expect.poll(() =>
      this.page.evaluate((selector) => document.querySelector(selector)?.textContent, selector),
    );
  }

  expectSource() {
    const read = (content) => content.cmTile.view.state.doc.toString();
    return expect.poll(() => this.page.$eval(".cm-content", read));
  }
}

const test = base.extend({
  tab: async ({ baseURL }, use, { outputDir }) => {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: firstExisting(process.env.FIREFOX, ["firefox-esr", "firefox"]),
      defaultViewport: { width: 1440, height: 900 },
      extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": outputDir },
      timeout: 90_000,
    });
    try {
      const page = await browser.newPage();
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      await use(new Tab(page, baseURL));
      expect(faults).toEqual([]);
    } finally {
      await browser.close();
    }
  },
});

// One test, since starting Firefox takes longer than any step.
test("Firefox steps, edits, keeps, links, exports and runs a program", async ({ tab }, info) => {
  const { page } = tab;

  await test.step("stepping", async () => {
    await tab.open("#lesson/branch-cost");
    await page.keyboard.press("r");
    await page.keyboard.press("Home");
    await tab.press("Step");
    await tab.expectText(".account").toMatch(/splits at line 6/);
    await page.keyboard.press("ArrowRight");
    await tab.expectText(".account").toMatch(/Path A runs, cycle 1 of 1/);
  });

  await test.step("a link opens on its step", async () => {
    await page.keyboard.press("ArrowRight");
    await tab.expectText(".account").toMatch(/switches sides/);
    const figure = async () => {
      const fragment = await page.evaluate(() => location.hash);
      return warpscope(["figure", fragment]);
    };
    await expect.poll(figure).toContain("switches sides");
    await tab.open(await page.evaluate(() => location.hash));
    await tab.expectText(".account").toMatch(/switches sides/);
  });

  await test.step("export", async () => {
    const link = await page.evaluate(() => location.hash);
    await tab.press("Share");
    await tab.press("Whole trace as CSV");
    const name = await page.waitForFunction(() => document.querySelector("a#offstage")?.download);
    const file = info.outputPath(await name.jsonValue());
    const table = warpscope(["trace", link]);
    await expect(() => expect(readFileSync(file, "utf8").trim()).toBe(table)).toPass();
  });

  await test.step("typing, undo and drafts", async () => {
    await tab.open("#playground");
    await tab.typeAtEnd("oops");
    await tab.expectSource().toMatch(/oops$/);
    await tab.withControl("z");
    await tab.expectSource().not.toMatch(/oops/);
    await tab.typeAtEnd("// mine");
    await expect.poll(() => page.evaluate(() => location.hash)).toMatch(/^#v1\./);
    await tab.open("");
    await tab.expectSource().toMatch(/\/\/ mine$/);
  });

  await test.step("a whole program runs in the worker, and can be cancelled", async () => {
    const source = readFileSync("tests/engine/page/doubling.cu", "utf8");
    await tab.open(linkTo({ source, main: true }));
    await tab.expectText("[aria-label=Console]").toMatch(/102 108 118 132.*main returned 0/s);
    const endless = source.replace("cudaFree(d);", "while (true) h[0]++;");
    await page.evaluate((link) => (location.hash = link), linkTo({ source: endless, main: true }));
    await tab.expectText("main").toMatch(/Running/);
    await tab.expectText("[aria-label=Console]").toMatch(/filled/);
    await tab.press("Cancel");
    await tab.expectText("[aria-label=Console]").toMatch(/Cancelled on line 23/);
  });
});
