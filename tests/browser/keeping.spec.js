// Drafts and progress in the browser, and the site without a network.
import { readFileSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test, Workbench } from "./workbench.js";

const kernel = (name) => `__global__ void ${name}() { doWork(3); }`;
const drafts = (page) =>
  page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.includes(".draft."))
      .map((key) => JSON.parse(localStorage[key]).title)
      .sort(),
  );

test("a link wins over a draft, which can be had back", async ({ bench, page }) => {
  await bench.open();
  await bench.paste(kernel("mine"));
  await expect.poll(() => drafts(page)).toEqual(["mine"]);
  await bench.open();
  await bench.expectSource().toBe(kernel("mine"));
  await bench.open("#lesson/filter");
  await bench.expectSource().toMatch(/void filter/);
  await bench.press("Restore my draft");
  await bench.expectSource().toBe(kernel("mine"));
  await bench.paste(`${kernel("mine")}\n`);
  await page.reload();
  await bench.expectSource().toMatch(/mine/);
  expect(await drafts(page)).toEqual(["mine"]);
});

test("two tabs that edit one draft both keep their work", async ({ bench, page, context }) => {
  await bench.open();
  await bench.paste(kernel("first"));
  await expect.poll(() => drafts(page)).toEqual(["first"]);
  const other = new Workbench(await context.newPage());
  await other.open();
  await other.paste(kernel("there"));
  await expect.poll(() => drafts(page)).toEqual(["there"]);
  await bench.paste(kernel("here"));
  await expect.poll(() => drafts(page)).toEqual(["here", "there"]);
});

test("full storage says so, and destroys nothing", async ({ bench, page }) => {
  await bench.open();
  await bench.paste(kernel("kept"));
  await expect.poll(() => drafts(page)).toEqual(["kept"]);
  await page.evaluate(() => {
    for (let size = 1 << 22, index = 0; size >= 1; index++) {
      try {
        localStorage[index] = "x".repeat(size);
      } catch {
        size >>= 1;
      }
    }
  });
  const longer = `${kernel("kept")}\n// ${Array.from({ length: 200 }, (_, index) => index * index)}`;
  await bench.paste(longer);
  await expect(page.getByRole("alert")).toContainText("could not be saved");
  await bench.expectSource().toBe(longer);
  await bench.open();
  await bench.expectSource().toBe(kernel("kept"));
});

test("what a release has stored still opens", async ({ bench, page }) => {
  await page.goto("fonts/licence.txt");
  const store = (name) =>
    page.evaluate(
      (stored) => Object.assign(localStorage, stored),
      JSON.parse(readFileSync(`tests/released/${name}.json`)),
    );
  await store("storage");
  await bench.open("#lesson/branch-cost?page=2");
  await expect(bench.lesson).toContainText("You said 5. It is 7.");
  await expect(page.locator(":root")).toHaveCSS("color-scheme", "dark");
  await bench.press("Restore my edits");
  await bench.expectSource().toMatch(/my own note/);
  await bench.press("Learn");
  await expect(page.getByRole("link", { name: /^The cost of a branch/ }).last()).toContainText(
    "2 of 5",
  );
  await page.keyboard.press("Escape");
  await bench.press("File");
  await bench.press("Drafts");
  await page.getByRole("button", { name: /^Week 1/ }).click();
  await expect(bench.region("Lecture")).toContainText("1 / 2");

  await store("storage-of-a-course");
  await bench.open("#lesson/loops");
  const side = page.locator(".splitter.across").getByRole("separator");
  await expect(side).toHaveAttribute("aria-valuenow", "32");
  await expect(page.locator(":root")).toHaveCSS("--scale", "110");
  await bench.press("Present");
  await bench.press("Panels");
  await expect(bench.button("Above")).toHaveAttribute("aria-pressed", "true");
});

test("it works offline after one visit, a new release replaces it, and no other host is asked", async ({
  page,
  context,
}) => {
  let release = "first";
  const server = createServer((request, response) => {
    const isWorker = request.url.endsWith(".js");
    response.writeHead(200, {
      "content-type": isWorker ? "text/javascript" : "text/html",
      "cache-control": "max-age=600",
      connection: "close",
    });
    response.end(
      isWorker
        ? readFileSync("dist/offline.js")
        : readFileSync("dist/index.html", "utf8").replace(
            "<html",
            `<html data-release="${release}"`,
          ),
    );
  });
  const listen = (port) => new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  await listen(0);
  const [{ port }, hosts] = [server.address(), new Set()];
  context.on(
    "request",
    (request) => request.url().startsWith("http") && hosts.add(new URL(request.url()).host),
  );
  const visit = async (wanted) => {
    await page.goto("about:blank");
    await page.goto(`http://127.0.0.1:${port}/gpu/#lesson/quicksort`);
    await expect(page.getByRole("region", { name: "Picture" })).toBeVisible();
    await expect(page.locator(":root")).toHaveAttribute("data-release", wanted);
  };
  await visit("first");
  await page.evaluate(() => navigator.serviceWorker.ready);
  await stop();
  await visit("first");
  release = "second";
  await listen(port);
  await expect(() => visit("second")).toPass();
  await stop();
  await visit("second");
  expect([...hosts]).toEqual([`127.0.0.1:${port}`]);
});

test("it runs from a file on disk", async ({ bench, page }) => {
  await page.goto(`${pathToFileURL("dist/index.html").href}#lesson/branch-cost`);
  await bench.press("Step");
  await expect(bench.position).toHaveValue("1");
});

// A guard against growth. The target, which `benches/page.js` reports, is 2 MiB.
test("the whole site stays within 3.1 MiB gzipped", () => {
  const files = readdirSync("dist", { recursive: true })
    .map((name) => `dist/${name}`)
    .filter((path) => statSync(path).isFile());
  expect(
    files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0),
  ).toBeLessThanOrEqual(3.1 * 1024 * 1024);
});

test("the page is one file, with its logo, fonts and style inside", async ({ bench, page }) => {
  const asked = [];
  page.on(
    "request",
    (request) => request.url().startsWith("http") && asked.push(request.resourceType()),
  );
  await bench.open();
  await expect(page.locator(".logo")).toHaveCSS("background-image", /^url\("data:image\/svg/);
  expect(await page.evaluate(async () => (await document.fonts.load("1em Inter")).length)).toBe(1);
  expect(asked).toEqual(["document"]);
});

test("a panic in the engine is announced with its message, the text stays, and another engine runs", async ({
  page,
}) => {
  const bench = new Workbench(page);
  await bench.open("#playground");
  await bench.paste(kernel("mine"));
  await bench.drawn();
  // A request that cannot be read makes the worker's Rust panic.
  await page
    .workers()[0]
    .evaluate(
      () => void setTimeout(() => dispatchEvent(new MessageEvent("message", { data: "?" }))),
    );
  await expect(page.getByRole("alert")).toContainText(
    /fault of its own.*panicked.*the page sends requests/s,
  );
  await bench.expectSource().toBe(kernel("mine"));
  await bench.press("Run again");
  await expect(page.locator(".whole-run")).toContainText("4 cycles");
});

test("a panic in the page, or a lack of memory, is announced once, and a reload loses nothing", async ({
  page,
}) => {
  const bench = new Workbench(page);
  const crash = page.locator(".crash");
  const expectToRecover = async (name) => {
    await bench.expectSource().toBe(kernel(name));
    await page.reload();
    await expect(page.locator(".whole-run")).toContainText("4 cycles");
    await bench.expectSource().toBe(kernel(name));
    await expect(crash).toHaveCount(0);
  };
  await bench.open("#playground");
  // An extension's error is no crash of ours.
  await page.addScriptTag({ content: "missing()" });
  await expect(crash).toHaveCount(0);

  await bench.paste(kernel("first"));
  // A report that cannot be read makes the page's Rust panic, and then trap.
  await page.evaluate(() => (JSON.stringify = () => "?"));
  await page.locator(".cm-content").dispatchEvent("pointerleave");
  await expect(crash).toHaveText(/copy it, then reload.*the editor sends reports/s);
  await expectToRecover("first");

  await bench.paste(kernel("second"));
  // With no memory left nothing more can be stored, which is why the notice says to copy the text.
  await expect
    .poll(() => page.evaluate(() => Object.values(localStorage).join()))
    .toContain("second");
  // Rust takes only pages that it has added itself, so its next large allocation traps.
  await page.evaluate(async () => {
    /* global wasm_bindgen */
    const { memory } = await wasm_bindgen();
    memory.grow(2 ** 16 - memory.buffer.byteLength / 2 ** 16);
  });
  await bench.drop({ "large.cu": " ".repeat(8 << 20) });
  await expect(crash).toHaveText(/copy it, then reload.*unreachable/s);
  await expectToRecover("second");
});

test("lessons that open while another is still being drawn leave only the last", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/filter");
  const shown = () => page.locator("main").innerText();
  const wanted = await shown();
  await page.evaluate(async () => {
    for (const lesson of [
      "viewshed",
      "race-of-policies",
      "temporal-simt",
      "frequency",
      "payoff",
      "filter",
    ]) {
      location.hash = `#lesson/${lesson}`;
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      document
        .querySelector(".columns")
        ?.dispatchEvent(new PointerEvent("pointermove", { bubbles: true }));
    }
  });
  await expect.poll(shown).toBe(wanted);
  await expect(page.locator("body")).toHaveAttribute("aria-busy", "false");
});

test("a key typed while a lesson is opening goes into that lesson's kernel", async ({
  bench,
  page,
}) => {
  await bench.open("#lesson/stack");
  await bench.kernel.focus();
  // An engine that is held up leaves the last lesson's run on the stage.
  void page
    .workers()[0]
    .evaluate(() => {
      for (const until = Date.now() + 1000; Date.now() < until;);
    })
    .catch(() => {});
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("hashchange", resolve);
        location.hash = "#lesson/filter";
      }),
  );
  await page.keyboard.type(" ");
  await bench.expectSource().toMatch(/void filter/);
  await expect(page.getByRole("heading", { level: 1 })).not.toContainText("Playground");
});
