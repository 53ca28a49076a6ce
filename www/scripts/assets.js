// Fetches the site's files: from the server, or from inside the single HTML file.

/* exported edgebookAssets */
const edgebookAssets = (() => {
  /** @type {{assets: Record<string, string>, offline: boolean, watch: boolean, version: string}} */
  const manifest = JSON.parse(document.getElementById("manifest")?.textContent ?? "");

  /** @param {string} name */
  async function open(name) {
    const address = manifest.assets[name];
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${name} couldn't be loaded (status ${response.status})`);
    const packed = address.startsWith("data:");
    return packed ? new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))) : response;
  }

  /** @type {Map<string, Promise<WebAssembly.Module>>} */
  const modules = new Map();

  /** @param {string} name */
  async function compileOnce(name) {
    const response = await open(name);
    // Plain file servers don't all know the media type that streaming compilation insists on.
    return response.headers.get("content-type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  }

  return {
    manifest,

    /** @param {string} name */
    text: async (name) => (await open(name)).text(),

    /** @param {string} name */
    compile(name) {
      const module = modules.get(name) ?? compileOnce(name);
      modules.set(name, module);
      module.catch(() => modules.delete(name));
      return module;
    },

    /** The files that every site has, whatever its course, for publishing one from the page. */
    webFiles() {
      const names = Object.keys(manifest.assets).filter((name) => !name.endsWith(".json"));
      return Promise.all(names.map(async (name) => new File([await (await open(name)).blob()], name)));
    },
  };
})();
