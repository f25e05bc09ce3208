// The page as the tests see it: by the accessible names of the contract.
import { test as base, expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const startingWith = (words) => new RegExp(`^${words.replace(/[^\w ]/g, "\\$&")}(?!\\w)`);

export class Workbench {
  constructor(page) {
    this.page = page;
    this.kernel = page.getByRole("textbox", { name: "Kernel" });
    this.position = page.getByRole("slider", { name: "Position" });
    this.clock = page.getByRole("group", { name: "Clock" });
    this.lesson = page.getByRole("article", { name: "Lesson" });
    this.account = page.locator(".account");
    this.currentLine = page.locator(".cm-lineNumbers .current");
    this.litLine = page.locator(".cm-lineNumbers .lit");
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

  /** Changes the address of the page that is open. */
  async goTo(fragment) {
    await this.page.evaluate(
      (fragment) =>
        new Promise((resolve) => {
          addEventListener("hashchange", resolve, { once: true });
          location.hash = fragment;
        }),
      fragment,
    );
    await this.drawn();
  }

  /** The worksheet, at its start and with its question out of the way. */
  async openWorksheet() {
    await this.open("#lesson/branch-cost");
    await this.key("r");
    await this.key("Home");
  }

  /** Waits for the run, for the keys that wait for it, and for what is drawn once it has been measured. */
  async drawn() {
    await this.page.evaluate(async () => {
      for (let calm = 0; calm < 2; calm = document.body.ariaBusy === "false" ? calm + 1 : 0) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  /** The editor's text, of which only a part may be in the document. */
  source() {
    return this.page
      .locator(".cm-content")
      .evaluate((content) => content.cmTile.view.state.doc.toString());
  }

  expectSource() {
    return expect.poll(() => this.source());
  }

  /** Pastes over all of the editor's text. */
  async paste(text) {
    await this.kernel.press("Control+a");
    await this.kernel.evaluate((content, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      content.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
      );
    }, text);
  }

  async replace(old, text) {
    await this.paste((await this.source()).replaceAll(old, text));
  }

  lineNumber(line) {
    return this.page.locator(".cm-lineNumbers").getByText(String(line), { exact: true });
  }

  async copyLink() {
    await this.press("Share");
    const link = await this.copied("Copy link");
    await this.page.keyboard.press("Escape");
    return link;
  }

  region(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name) {
    return this.page.getByRole("button", {
      name: typeof name === "string" ? startingWith(name) : name,
    });
  }

  async press(name, times = 1) {
    for (let done = 0; done < times; done++) await this.button(name).click();
    await this.drawn();
  }

  /** On a slow machine Cancel first stands for the compiler, and then keeps nothing. */
  async cancelRun() {
    await expect(this.page.getByText(/Running: [1-9]/)).toBeVisible();
    await this.press("Cancel");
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
      for (const [name, text] of Object.entries(files))
        dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    }, files);
  }

  /** Those of the elements that would have to be scrolled. A kernel may be as long as it likes. */
  overflowing(selector) {
    return this.page.locator(selector).evaluateAll((boxes) => {
      const isWide = (box) => box.scrollWidth > box.clientWidth + 1;
      const isTall = (box) =>
        box.scrollHeight > box.clientHeight + 1 && !box.matches(".cm-scroller");
      return boxes.filter((box) => isWide(box) || isTall(box)).map((box) => box.className);
    });
  }

  /** For each row, one character a lane: 1 busy, w waiting, x exited, _ no thread, otherwise a dot. */
  masks(rows) {
    const marks = { busy: "1", waiting: "w", exited: "x", absent: "_" };
    const read = (rows, marks) =>
      rows.map((row) =>
        Array.from(
          row.querySelectorAll("svg > rect:not(.tag)"),
          (cell) => marks[cell.classList[0]] ?? ".",
        ).join(""),
      );
    return rows.evaluateAll(read, marks);
  }

  /** The middle of each lane's column, in the window. */
  columns() {
    const middle = (cells) =>
      cells.map((cell) => cell.getBoundingClientRect()).map(({ x, width }) => x + width / 2);
    return this.page.locator(".grid svg > rect:not(.tag)").evaluateAll(middle);
  }

  /** Likewise for the heatmap's current row, as its canvas has it painted. */
  async cycle() {
    return this.region("Idle slots").evaluate(
      (view, columns) => {
        const row = view.querySelector("[aria-current]")?.getBoundingClientRect();
        const canvas = view.querySelector("canvas");
        const corner = canvas.getBoundingClientRect();
        const y = row && row.y + Math.min(row.height / 2, 8) - corner.y;
        const isSolid = (x) =>
          Math.min(
            ...canvas
              .getContext("2d")
              .getImageData(x - corner.x, y, 1, 1)
              .data.slice(0, 3),
          ) < 128;
        return row && columns.map((x) => (isSolid(x) ? "1" : ".")).join("");
      },
      await this.columns(),
    );
  }

  async views() {
    return {
      lanes: (await this.masks(this.region("Lanes").locator(".grid .row")))[0],
      ballots: await this.masks(this.region("Ballots").locator(".row")),
      stack: (await this.masks(this.region("Divergence stack").locator(".row"))).toReversed(),
      cycle: await this.cycle(),
    };
  }
}

/** The text in a row's cells. */
export const values = (row) => row.locator('text[style*="middle"]');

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
  execFileSync(`${process.env.CARGO_TARGET_DIR ?? "target"}/debug/warpscope`, args, {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 24,
    stdio: "pipe",
  }).trim();

export const linkTo = (scenario) =>
  warpscope(["link", "-"], JSON.stringify({ version: 1, ...scenario }));

export { expect };
