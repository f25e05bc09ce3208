// A worker's first moments. It says that it is ready, and is sent the packed program to compile for the page, or the compiled one to run.

/** From the script that wasm-bindgen writes. */
declare const wasm_bindgen: { initSync(options: { module: WebAssembly.Module }): unknown };

async function compile(base64: string): Promise<WebAssembly.Module> {
  const packed = await fetch(`data:application/gzip;base64,${base64}`);
  const bytes = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

onmessage = ({ data }: MessageEvent<string | WebAssembly.Module>) => {
  if (typeof data === "string") compile(data).then((module) => postMessage(module), reportError);
  else wasm_bindgen.initSync({ module: data });
};

postMessage(null);

export {};
