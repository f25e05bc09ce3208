// Unpacks the program that `pack.rs` has put in the page, and starts it. Browsers have no LZMA, and a
// general decoder would cost a good part of what it saves.
/* global wasm_bindgen */

// A panic, or a lack of memory, stops the program for good, so the page says so in its place.
for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) => {
    if (!((event.error ?? event.reason) instanceof WebAssembly.RuntimeError) || document.querySelector(".crash")) return;
    const banner = Object.assign(document.createElement("p"), { className: "crash", role: "alert" });
    banner.textContent = "Warpscope has hit a fault of its own. Your kernel is still in the editor: copy it, then reload.";
    document.body.prepend(banner);
  });
}

(async () => {
  const SLICE_BYTES = 1 << 16;
  const turn = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });

  const element = document.getElementById("program");
  const text = element.textContent;
  element.remove();
  // The reverse of `as_text`.
  const SHORT = 35;
  const input = new Uint8Array(text.length);
  let [filled, held, heldBits] = [0, 0, 0];
  const readText = (start, end) => {
    for (let index = start; index < end; index++) {
      const character = text.charCodeAt(index);
      const code = character - (character > 60 ? 34 : 33);
      const width = code < SHORT ? 6 : 7;
      held = ((held & 255) << width) | (code < SHORT ? code : code + SHORT);
      heldBits += width;
      if (heldBits >= 8) input[filled++] = held >> (heldBits -= 8);
    }
  };
  for (let start = 0; start < text.length; start += SLICE_BYTES) {
    await turn();
    readText(start, Math.min(start + SLICE_BYTES, text.length));
  }
  const byteAt = (index) => input[index];
  const contextBits = byteAt(0);
  const output = new Uint8Array(byteAt(5) | (byteAt(6) << 8) | (byteAt(7) << 16) | (byteAt(8) << 24));

  // The range decoder. Its two unsigned numbers are in an array, where they need no boxing.
  const coder = Uint32Array.of(0xffffffff, (byteAt(14) << 24) | (byteAt(15) << 16) | (byteAt(16) << 8) | byteAt(17));
  const [RANGE, CODE] = [0, 1];
  let read = 18;
  const refill = () => {
    if (coder[RANGE] < 1 << 24) {
      coder[RANGE] <<= 8;
      coder[CODE] = (coder[CODE] << 8) | byteAt(read++);
    }
  };
  const bit = (odds, index) => {
    const bound = (coder[RANGE] >>> 11) * odds[index];
    const isSet = coder[CODE] >= bound;
    if (isSet) {
      coder[RANGE] -= bound;
      coder[CODE] -= bound;
      odds[index] -= odds[index] >> 5;
    } else {
      coder[RANGE] = bound;
      odds[index] += (2048 - odds[index]) >> 5;
    }
    refill();
    return +isSet;
  };
  const evenBit = () => {
    coder[RANGE] >>>= 1;
    const isSet = coder[CODE] >= coder[RANGE];
    if (isSet) coder[CODE] -= coder[RANGE];
    refill();
    return +isSet;
  };
  const tree = (odds, start, bits) => {
    let node = 1;
    while (node >> bits === 0) node = 2 * node + bit(odds, start + node);
    return node - (1 << bits);
  };
  const lowBitsFirst = (odds, start, bits) => {
    let value = 0;
    for (let index = 0, node = 1; index < bits; index++) {
      node = 2 * node + bit(odds, start + node);
      value |= (node & 1) << index;
    }
    return value;
  };

  const sizes = [0x300 << contextBits, 12, 12, 12, 12, 12, 12, 274, 274, 256, 128, 16];
  const [literals, isMatch, isRepeat, isOlder, isThird, isFourth, isLong, lengths, repeatLengths, slots, near, aligned] = sizes.map(
    (size) => new Uint16Array(size).fill(1024),
  );
  const length = (odds) => 2 + (!bit(odds, 0) ? tree(odds, 2, 3) : !bit(odds, 1) ? 8 + tree(odds, 10, 3) : 16 + tree(odds, 18, 8));
  const distance = (count) => {
    const slot = tree(slots, 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const least = (2 | (slot & 1)) << bits;
    if (slot < 14) return least + lowBitsFirst(near, least - slot, bits);
    let middle = 0;
    for (let left = bits - 4; left > 0; left--) middle = 2 * middle + evenBit();
    return least + 16 * middle + lowBitsFirst(aligned, 0, 4);
  };

  const recent = [0, 0, 0, 0];
  let [written, state] = [0, 0];
  const literal = () => {
    const start = written && 0x300 * (output[written - 1] >> (8 - contextBits));
    // After a match, the byte that would have continued it is a context for as long as it agrees.
    let expected = state < 7 ? -1 : output[written - recent[0] - 1];
    let node = 1;
    for (let place = 7; place >= 0; place--) {
      const guess = expected < 0 ? -1 : (expected >> place) & 1;
      node = 2 * node + bit(literals, start + 256 * (guess + 1) + node);
      if ((node & 1) !== guess) expected = -1;
    }
    output[written++] = node;
    state -= state < 4 ? state : state < 10 ? 3 : 6;
  };
  const match = () => {
    let count = 1;
    if (!bit(isRepeat, state)) {
      count = length(lengths);
      recent.pop();
      recent.unshift(distance(count));
      state = state < 7 ? 7 : 10;
    } else {
      const age = !bit(isOlder, state) ? 0 : !bit(isThird, state) ? 1 : 2 + bit(isFourth, state);
      if (age > 0) recent.unshift(recent.splice(age, 1)[0]);
      if (age > 0 || bit(isLong, state)) count = length(repeatLengths);
      state = state >= 7 ? 11 : count > 1 ? 8 : 9;
    }
    for (const back = recent[0] + 1; count > 0; count--, written++) output[written] = output[written - back];
  };
  const unpackTo = (end) => {
    while (written < end) (bit(isMatch, state) ? match : literal)();
  };

  while (written < output.length) {
    unpackTo(Math.min(written + SLICE_BYTES, output.length));
    await turn();
  }
  let rest = output;
  for (const tag of ["style", "script"]) {
    const end = rest.indexOf(0);
    document.head.appendChild(document.createElement(tag)).textContent = new TextDecoder().decode(rest.subarray(0, end));
    rest = rest.subarray(end + 1);
  }
  await wasm_bindgen({ module_or_path: rest });
  // Where this is refused, as in a sandbox or on a plain-HTTP host, the page works without it.
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    return;
  }
})().catch((error) => {
  document.getElementById("loading").textContent = `Warpscope could not start. It needs a browser from 2024 or later. (${error})`;
});
