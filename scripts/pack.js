// Trunk's last step: bundles the editor, and puts it, the program, the style sheets and the fonts
// inside `index.html`. A sandboxed frame and a page on disk may fetch none of them.
import { buildSync, transformSync } from "esbuild";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const folder = process.env.TRUNK_STAGING_DIR;
const isRelease = process.env.TRUNK_PROFILE === "release";

/** Reads one of trunk's files, which is then no longer part of the site. */
function take(name) {
  const bytes = readFileSync(join(folder, name));
  rmSync(join(folder, name));
  return bytes;
}

function bundle(entry) {
  const loader = { ".woff2": "dataurl", ".svg": "dataurl" };
  const options = { entryPoints: [entry], bundle: true, minify: isRelease, write: false, loader };
  return buildSync(options).outputFiles[0].text;
}

const program = gzipSync(take("warpscope-web_bg.wasm"), { level: isRelease ? 9 : 1 });
const bindings = transformSync(take("warpscope-web.js").toString(), { minify: isRelease }).code;
const logo = readFileSync("public/logo.svg").toString("base64");
const head = `<link rel="icon" href="data:image/svg+xml;base64,${logo}" />
<style>${bundle("style/main.css")}</style>
</head>`;
const body = `<script id="program" type="text/plain">${program.toString("base64")}</script>
<script id="bindings">${bindings}</script>
<script>${bundle("src/ui/js/start.ts")}</script>
</body>`;

const page = take("index.html").toString();
writeFileSync(
  join(folder, "index.html"),
  page.replace("</head>", () => head).replace("</body>", () => body),
);
