// Finds a Chromium: the one that $CHROMIUM names, one on PATH, or the one that scripts/setup downloaded.
// Run by itself, it prints the path, or fails if there is none.
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

process.env.PLAYWRIGHT_BROWSERS_PATH ??= resolve(".tools/browsers");
const { chromium } = await import("@playwright/test");

export function firstExisting(given, names, ...others) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return [given, ...onPath, ...others].find((path) => path && existsSync(path));
}

const names = ["chromium", "chromium-browser", "google-chrome"];
const executablePath = firstExisting(process.env.CHROMIUM, names, chromium.executablePath());

export const launchOptions = {
  executablePath,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ],
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(executablePath);
  process.exitCode = executablePath ? 0 : 1;
}
