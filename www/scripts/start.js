// Loads the app and the opening of the course side by side, then hands over to the app.

/* global edgebookAssets, edgebookPage, edgebookScorm, edgebookStorage, edgebookWorkers, wasm_bindgen */
// The bindings look for these by name.
Object.assign(globalThis, { edgebookAssets, edgebookPage, edgebookScorm, edgebookStorage, edgebookWorkers });

(async () => {
  try {
    const [module, book] = await Promise.all([
      edgebookAssets.compile("app.wasm"),
      edgebookAssets.text("opening.json"),
      new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)),
    ]);
    await wasm_bindgen({ module_or_path: module });
    await wasm_bindgen.start(book);
  } catch (error) {
    edgebookPage.showFailure(error instanceof Error ? error.message : String(error));
  }
})();
