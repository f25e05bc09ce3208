// Keys that are pressed while a run is still being recorded.
import { expect, linkTo, test } from "./workbench.js";

const long =
  "__global__ void k(int* x) {\n  for (int i = 0; i < 50000; i++)\n    x[threadIdx.x] += i;\n}";

/** Gives the editor a source, or the page an address, and presses keys before the page can take a turn. */
const hurry = (page, start, keys) =>
  page.evaluate(
    ([{ source, hash }, keys]) => {
      if (source) {
        const { view } = document.querySelector(".cm-content").cmTile;
        view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: source } });
      } else {
        history.replaceState(null, "", hash);
        dispatchEvent(new Event("hashchange"));
      }
      for (const key of keys)
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    },
    [start, keys],
  );

test("steps wait for a new run, and for an edited one", async ({ bench, page }) => {
  await bench.openWorksheet();
  await hurry(page, { source: long }, ["ArrowRight", "ArrowRight", "PageDown", "ArrowLeft"]);
  await bench.drawn();
  await expect(bench.position).toHaveValue("2");
  await hurry(page, { source: long.replace("50000", "60000") }, [
    "ArrowRight",
    "ArrowRight",
    "ArrowRight",
  ]);
  await bench.drawn();
  await expect(bench.position).toHaveValue("5");
});

test("early searches end where patient ones do, and Play plays", async ({ bench, page }) => {
  const [hash, keys] = [linkTo({ source: long }), ["End", "[", "[", "ArrowLeft"]];
  await bench.open(hash);
  for (const key of keys) await bench.key(key);
  const patient = await bench.position.inputValue();
  expect(Number(patient)).toBeGreaterThan(100_000);
  await hurry(page, { hash }, keys);
  await bench.drawn();
  await expect(bench.position).toHaveValue(patient);
  await hurry(page, { hash }, [" "]);
  await expect(bench.button("Pause")).toBeVisible();
});

test("a clicker that runs ahead of a lecture reveals, then moves on", async ({ bench, page }) => {
  await bench.open(
    linkTo({ source: long.replace("x[threadIdx.x] +=", "if (threadIdx.x) x[threadIdx.x] +=") }),
  );
  await bench.key("m");
  await page.getByLabel("The room predicts").selectOption("idle_slots");
  for (const step of [1, 2]) {
    await bench.press("Step");
    await bench.press("Mark this moment");
    await page.getByLabel("Caption").fill(`Moment ${step + 1}`);
  }
  const { hash } = new URL(await bench.copied("Copy its link"));
  await hurry(page, { hash }, ["PageDown"]);
  await expect(bench.region("Lecture")).toContainText(/It is [1-9]/);
  await hurry(page, { hash }, ["PageDown", "PageDown", "PageDown"]);
  await expect(page.locator(".said")).toHaveText("Moment 3");
});

test("another page, or Cancel, drops the keys that wait", async ({ bench, page }) => {
  const endless = linkTo({ source: long.replace("i < 50000", "true"), step_limit: 1e9 });
  await bench.openWorksheet();
  await hurry(page, { hash: endless }, ["ArrowRight"]);
  await bench.cancelRun();
  await expect(page.getByRole("alert")).toContainText("still in this loop");
  await expect(bench.position).toHaveValue("0");
  await hurry(page, { hash: endless }, ["ArrowRight"]);
  await hurry(page, { hash: "#lesson/branch-cost" }, []);
  await bench.drawn();
  await expect(bench.position).toHaveValue("0");
});
