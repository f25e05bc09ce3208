// The page as the tests see it: by the accessible names of the contract.
import { test as base, expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

export class Workbench {
  constructor(page) {
    this.page = page;
    this.kernel = page.getByRole("textbox", { name: "Kernel" });
    this.position = page.getByRole("slider", { name: "Position" });
    this.clock = page.getByRole("group", { name: "Clock" });
    this.lesson = page.getByRole("article", { name: "Lesson" });
    this.account = page.locator(".account");
    this.currentLine = page.locator(".line.current .number");
  }

  async open(fragment = "") {
    await this.startOpening(fragment);
    await this.drawn();
  }

  async startOpening(fragment) {
    await this.page.goto("about:blank");
    await this.page.goto(`./${fragment}`);
    await expect(this.lesson).toBeVisible();
  }

  /** Waits for the run, for the keys that wait for it, and for the frames over which it is drawn. */
  async drawn() {
    await this.page.waitForFunction(() => !document.querySelector("[aria-busy=true], .stage > .banner progress"));
  }

  region(name) {
    return this.page.getByRole("region", { name });
  }

  button(name) {
    return this.page.getByRole("button", { name });
  }

  async press(name, times = 1) {
    for (let done = 0; done < times; done++) await this.button(name).click();
    await this.drawn();
  }

  async tab(name) {
    await this.page.getByRole("tab", { name }).click();
  }

  async key(key) {
    await this.page.evaluate(() => document.activeElement.blur());
    await this.page.keyboard.press(key);
    await this.drawn();
  }

  /** Presses a button, and gives what it put on the clipboard. */
  async copied(name) {
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(name);
    await expect.poll(read).not.toBe("");
    return read();
  }

  /** Presses a button, and gives the bytes that it saved. */
  async downloaded(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await download.path());
  }

  /** Drops files, given as their texts by their names. */
  async drop(files) {
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
  }

  /** Those of the elements that would have to be scrolled. A kernel may be as long as it likes. */
  overflowing(selector) {
    return this.page.locator(selector).evaluateAll((boxes) => {
      const isWide = (box) => box.scrollWidth > box.clientWidth + 1;
      const isTall = (box) => box.scrollHeight > box.clientHeight + 1 && !box.matches(".editor");
      return boxes.filter((box) => isWide(box) || isTall(box)).map((box) => box.className);
    });
  }

  /** For each row, one character a lane: 1 busy, w waiting, x exited, _ no thread, otherwise a dot. */
  masks(rows) {
    const marks = { busy: "1", waiting: "w", exited: "x", absent: "_" };
    const read = (rows, marks) =>
      rows.map((row) =>
        [...row.querySelectorAll(".cells > span")]
          .map((cell) => (marks[cell.classList[0]] ?? ".").repeat(cell.dataset.lanesAlike ?? 1))
          .join(""),
      );
    return rows.evaluateAll(read, marks);
  }

  async views() {
    return {
      lanes: (await this.masks(this.region("Lanes").locator(".grid .row")))[0],
      ballots: await this.masks(this.region("Ballots").locator(".row")),
      stack: await this.masks(this.region("Divergence stack").locator(".place:not(.vacant) .row")),
      cycle: (await this.masks(this.region("Idle slots").locator(".row.current")))[0],
    };
  }
}

export const test = base.extend({
  bench: async ({ page }, use) => {
    const faults = [];
    if (process.env.SLOWDOWN) {
      const session = await page.context().newCDPSession(page);
      await session.send("Emulation.setCPUThrottlingRate", { rate: Number(process.env.SLOWDOWN) });
    }
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await use(new Workbench(page));
    expect(faults).toEqual([]);
  },
});

export const source = (name) => readFileSync(`tests/hardware/${name}.cu`, "utf8");

/** Runs the command that `cargo test` has built. */
export const warpscope = (args, input) =>
  execFileSync(`${process.env.CARGO_TARGET_DIR ?? "target"}/debug/warpscope`, args, { input, encoding: "utf8", maxBuffer: 1 << 24 }).trim();

export const linkTo = (scenario) => warpscope(["link", "-"], JSON.stringify({ version: 1, ...scenario }));

export { expect };
