// A worker's first moments. It is sent the packed program to compile for the page, or the compiled one to run.

/** From the script that wasm-bindgen writes. */
declare const wasm_bindgen: { initSync(options: { module: WebAssembly.Module }): unknown };

async function compile(base64: string): Promise<WebAssembly.Module> {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const bytes = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

onmessage = ({ data }: MessageEvent<string | WebAssembly.Module>) => {
  if (typeof data === "string") compile(data).then((module) => postMessage(module), reportError);
  else wasm_bindgen.initSync({ module: data });
};

export {};
