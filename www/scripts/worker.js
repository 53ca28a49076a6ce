// The inside of a worker: takes the compiled module, then answers requests one at a time.

/* global wasm_bindgen */

/** @param {string} message */
function reportPanic(message) {
  postMessage({ death: message });
}

Object.assign(globalThis, { reportPanic });

onmessage = async ({ data }) => {
  try {
    if (data instanceof Uint8Array) {
      postMessage(wasm_bindgen.answer(data));
    } else {
      await wasm_bindgen({ module_or_path: data });
      postMessage({ ready: true });
    }
  } catch (error) {
    reportPanic(String(error));
  }
};
