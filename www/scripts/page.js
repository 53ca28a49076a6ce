// What the app asks of the browser around it: the theme, the reading place, dropped folders, offline use, reloading.

/* global edgebookAssets */
/* exported edgebookPage */
const edgebookPage = (() => {
  const THEME_KEY = "edgebook-theme";
  const WATCH_INTERVAL_MS = 500;
  const SCROLL_PAUSE_MS = 120;
  const root = document.documentElement;
  const { manifest } = edgebookAssets;

  try {
    root.dataset.theme = localStorage.getItem(THEME_KEY) ?? "";
  } catch {
    // With storage blocked, the system's theme holds.
  }

  if (manifest.watch) {
    setInterval(async () => {
      const version = await fetch("version").then((response) => response.text(), () => manifest.version);
      if (version !== manifest.version) location.reload();
    }, WATCH_INTERVAL_MS);
  }

  // Cells grow after a page is drawn, so a place is kept as an item of the page, not in pixels.
  history.scrollRestoration = "manual";
  let scrollTimer = 0;
  addEventListener("scroll", () => {
    clearTimeout(scrollTimer);
    scrollTimer = setTimeout(() => {
      const boxes = [...document.querySelectorAll(".page > *")].map((item) => item.getBoundingClientRect());
      const index = boxes.findIndex((box) => box.bottom > 0);
      history.replaceState(index < 0 ? null : [index, boxes[index].top], "");
    }, SCROLL_PAUSE_MS);
  });

  /**
   * @param {FileSystemEntry} entry
   * @returns {Promise<File[]>}
   */
  async function filesUnder(entry) {
    if (entry.isFile) {
      /** @type {File} */
      const file = await new Promise((...outcomes) => /** @type {FileSystemFileEntry} */ (entry).file(...outcomes));
      return [new File([file], entry.fullPath.slice(1))];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const files = [];
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const batch = await new Promise((...outcomes) => reader.readEntries(...outcomes));
      if (batch.length === 0) return files;
      files.push(...(await Promise.all(batch.map(filesUnder))).flat());
    }
  }

  return {
    version: () => manifest.version,

    /** Where this entry of the history was left: an item of the page, and how far down the window. */
    place: () => (Array.isArray(history.state) ? history.state : []),

    toggleTheme() {
      const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
      const isDark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark;
      root.dataset.theme = isDark ? "light" : "dark";
      try {
        localStorage.setItem(THEME_KEY, root.dataset.theme);
      } catch {
        // The choice then lasts for this visit.
      }
    },

    /**
     * The dropped files, with those inside folders named by their paths.
     * @param {DataTransfer} transfer
     */
    async droppedFiles(transfer) {
      const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
      return entries.length > 0 ? (await Promise.all(entries.map(filesUnder))).flat() : [...transfer.files];
    },

    /** Called once the page is usable: only then is the rest of the site fetched for offline use. */
    settle() {
      if (!manifest.offline) return;
      navigator.serviceWorker?.register("service-worker.js").catch(() => {});
    },

    /** @param {string} reason */
    showFailure(reason) {
      const notice = document.createElement("p");
      notice.className = "failure";
      notice.role = "alert";
      notice.textContent = `Edgebook has stopped: ${reason}. Your saved work is safe. Reload the page to go on.`;
      document.getElementById("loading")?.remove();
      document.body.prepend(notice);
    },
  };
})();
