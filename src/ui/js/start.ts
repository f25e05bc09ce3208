// Unpacks the program that `scripts/pack.js` has put in the page, and starts it.

import type { Editor } from "./editor";

/** What `loadEditor` defines. */
declare const warpscopeEditor: { Editor: typeof Editor };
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

/** A sandboxed frame and a page on disk can start a worker only from a blob. */
function workerScript(): string {
  const parts = [textOf("bindings"), "\n", textOf("worker")];
  return URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
}

function nextMessage<Message>(worker: Worker): Promise<Message> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Message>) => resolve(data);
    worker.onerror = (event) => reject(new Error(event.message));
  });
}

/** Until it has said so, a worker needs this thread to go on. */
async function readyWorker(script: string): Promise<Worker> {
  const worker = new Worker(script);
  await nextMessage(worker);
  return worker;
}

function loadEditor(): typeof Editor {
  const script = document.createElement("script");
  script.textContent = textOf("editor-script");
  document.body.append(script);
  return warpscopeEditor.Editor;
}

/** The fonts and the editor get ready while the first worker unpacks the program. */
async function start(): Promise<void> {
  const script = workerScript();
  const first = await readyWorker(script);
  first.postMessage(textOf("program"));
  const compiled = nextMessage<WebAssembly.Module>(first);
  document.getElementById("program")?.remove();
  // A canvas is not drawn again when a font arrives.
  const fonts = ["Inter", "JetBrains Mono"].map((font) => document.fonts.load(`1em "${font}"`));
  const Editor = loadEditor();
  const [program] = await Promise.all([compiled, Promise.allSettled(fonts)]);
  const waitingWorkers = [first];
  const startWorker = (): Worker => {
    const worker = waitingWorkers.pop() ?? new Worker(script);
    worker.postMessage(program);
    return worker;
  };
  // What `glue.rs` imports.
  Object.assign(window, { warpscopeGlue: { Editor, showCrash, startWorker } });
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
