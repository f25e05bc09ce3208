// Films the built page for the README: `make dist && node scripts/animation.js`.
import { chromium } from "@playwright/test";
import gifenc from "gifenc";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { launchOptions } from "../tests/browser/find-chromium.js";
import { Workbench } from "../tests/browser/workbench.js";

const SCENES = ["start", "filter", "race-of-policies"];
const MOST_FRAMES = 9;
const FRAME_MS = 450;
const LAST_FRAME_MS = 1800;
const viewport = { width: 1280, height: 800 };

const gif = gifenc.GIFEncoder();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
  const bench = new Workbench(page);
  await page.goto(pathToFileURL("dist/index.html").href);
  await bench.drawn();
  for (const lesson of SCENES) {
    await bench.goTo(`#lesson/${lesson}?page=1`);
    await bench.key("r");
    const last = Number(await bench.position.getAttribute("max"));
    const frames = Math.min(MOST_FRAMES, last);
    for (let frame = 1; frame <= frames; frame++) {
      await bench.position.fill(String(Math.round((last * frame) / frames)));
      await bench.key("Shift");
      const { data } = PNG.sync.read(await page.screenshot());
      const palette = gifenc.quantize(data, 128);
      const delay = frame === frames ? LAST_FRAME_MS : FRAME_MS;
      gif.writeFrame(gifenc.applyPalette(data, palette), viewport.width, viewport.height, {
        palette,
        delay,
      });
    }
  }
} finally {
  await browser.close();
}
gif.finish();
writeFileSync("docs/workbench.gif", gif.bytes());
