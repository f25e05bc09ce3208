// The link as a QR code and a frame, and the run as files.
import jsQR from "jsqr";
import { expect, linkTo, test, warpscope } from "./workbench.js";

test("the QR code reads as the link", async ({ bench, page }) => {
  await bench.open("#lesson/filter");
  await bench.press("Step", 3);
  const link = await bench.copyLink();
  await bench.press("Share");
  const shot = await page.getByRole("img", { name: "QR code" }).screenshot();
  const { pixels, width, height } = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(
      await (await fetch(`data:image/png;base64,${base64}`)).blob(),
    );
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const red = context
      .getImageData(0, 0, image.width, image.height)
      .data.filter((_, index) => index % 4 === 0);
    return {
      pixels: Array.from(red, (value) => +(value > 127)).join(""),
      width: image.width,
      height: image.height,
    };
  }, shot.toString("base64"));
  const rgba = Uint8ClampedArray.from(
    { length: 4 * pixels.length },
    (_, index) => 255 * pixels[index >> 2],
  );
  expect(jsQR(rgba, width, height).data).toBe(link);
});

test("a link too long for a QR code says so", async ({ bench, page }) => {
  await bench.open(
    linkTo({
      source: "__global__ void k(int* x) {}",
      args: { x: Array.from({ length: 2000 }, (_, index) => index ** 3 % 99991) },
    }),
  );
  await bench.press("Share");
  await expect(page.getByRole("dialog")).toContainText("a QR code holds 2,953");
});

for (const lesson of ["line-of-sight", "race-of-policies"]) {
  test(`${lesson}: the page's files are the command's`, async ({ bench }) => {
    await bench.open(`#lesson/${lesson}`);
    await bench.press("Step", 3);
    const link = await bench.copyLink();
    await bench.press("Share");
    expect((await bench.downloaded("Save as SVG")).toString().trim()).toBe(
      warpscope(["figure", link]),
    );
    expect((await bench.downloaded("Whole trace as CSV")).toString().trim()).toBe(
      warpscope(["trace", link]),
    );
    const png = await bench.downloaded("Save as PNG");
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1920]);
  });
}

test("the snippet works in its sandbox, on a host that allows no other origin", async ({
  bench,
  page,
}) => {
  await bench.openWorksheet();
  await bench.press("Step");
  await bench.press("Share");
  await page.getByRole("checkbox", { name: "Ballots" }).click();
  const snippet = await bench.copied("Copy snippet");
  expect(snippet).toMatch(/sandbox="allow-scripts[a-z -]*"/);
  expect(snippet).not.toContain("allow-same-origin");
  await page.goto("fonts/licence.txt");
  await page.evaluate((html) => (document.body.innerHTML = html), snippet);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Step" }).click();
  await expect(frame.getByRole("slider", { name: "Position" })).toHaveValue("2");
  await expect(frame.getByRole("region", { name: "Ballots" })).toBeHidden();
  await frame.getByRole("button", { name: "Next page" }).click();
  await frame
    .getByRole("textbox", { name: "Kernel" })
    .fill("__global__ void other() { doWork(5); }");
  await expect(frame.locator(".whole-run")).toContainText("6 cycles");
  await expect(frame.getByRole("alert")).toHaveCount(0);
});
