// Unpacks the program that `scripts/pack.js` has put in the page, and starts it.

import { chosenFiles, droppedFiles } from "./folders";

/** From the script that wasm-bindgen writes. */
declare const wasm_bindgen: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>;

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";

/** A panic, or a lack of memory, stops the page's program for good, so this says so in its place. */
function showCrash(cause: string): void {
  if (document.querySelector(".crash")) return;
  const banner = document.createElement("p");
  banner.className = "crash";
  banner.role = "alert";
  banner.textContent = `Warpscope has hit a fault of its own. Your kernel is still in the editor: copy it, then reload. (${cause})`;
  document.body.prepend(banner);
}

function showIfCrash(error: unknown): void {
  if (error instanceof WebAssembly.RuntimeError) showCrash(error.message);
}

function unpackProgram(): Promise<ArrayBuffer> {
  const text = atob(textOf("program"));
  document.getElementById("program")?.remove();
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes).arrayBuffer();
}

/** A sandboxed frame and a page on disk can start a worker only from a blob. */
function workerScript(): string {
  const start = "\nonmessage = ({ data }) => wasm_bindgen.initSync({ module: data });";
  return URL.createObjectURL(new Blob([textOf("bindings"), start], { type: "text/javascript" }));
}

/** The worker, the fonts and the editor get ready while other threads compile the program. */
async function start(): Promise<void> {
  const script = workerScript();
  const waitingWorkers = [new Worker(script)];
  // A canvas is not drawn again when a font arrives.
  const fonts = ["Inter", "JetBrains Mono"].map((font) => document.fonts.load(`1em "${font}"`));
  const [program, { Editor }] = await Promise.all([
    WebAssembly.compile(await unpackProgram()),
    import("./editor"),
    Promise.allSettled(fonts),
  ]);
  const startWorker = (): Worker => {
    const worker = waitingWorkers.pop() ?? new Worker(script);
    worker.postMessage(program);
    return worker;
  };
  // What `glue.rs` imports.
  Object.assign(window, {
    warpscopeGlue: { Editor, chosenFiles, droppedFiles, showCrash, startWorker },
  });
  await wasm_bindgen({ module_or_path: program });
}

async function keepForOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // A sandbox or a plain-HTTP host refuses, and the page works without it.
  }
}

addEventListener("error", (event) => showIfCrash(event.error));
addEventListener("unhandledrejection", (event) => showIfCrash(event.reason));
start().then(keepForOffline, (error: unknown) => {
  const loading = document.getElementById("loading");
  if (!loading) return showCrash(String(error));
  loading.textContent = `Warpscope could not start. It needs a browser from 2024 or later. (${String(error)})`;
});
