// Reports the score to a SCORM 1.2 learning platform, when the page is inside one.

/** @typedef {Record<string, (...values: string[]) => string>} ScormApi */

/* exported edgebookScorm */
const edgebookScorm = (() => {
  /**
   * @param {Window | null} frame
   * @returns {ScormApi | undefined}
   */
  function findApi(frame) {
    if (!frame) return undefined;
    try {
      const api = /** @type {{API?: ScormApi}} */ (frame).API;
      if (api?.LMSInitialize) return api;
    } catch {
      // A frame from another origin can't be the platform's.
    }
    return frame.parent === frame ? undefined : findApi(frame.parent);
  }

  const found = findApi(window) ?? findApi(window.top?.opener);
  const api = String(found?.LMSInitialize("")) === "true" ? found : undefined;
  // Work stays in one browser, so a visit from another mustn't lower the score.
  const earlierScore = Number(api?.LMSGetValue("cmi.core.score.raw")) || 0;
  if (api) {
    if (api.LMSGetValue("cmi.core.lesson_status") === "not attempted") {
      api.LMSSetValue("cmi.core.lesson_status", "incomplete");
    }
    api.LMSSetValue("cmi.core.exit", "suspend");
    addEventListener("pagehide", () => api.LMSFinish(""), { once: true });
  }

  return {
    /** The platform's id for the student, or nothing outside a platform. */
    student: () => (api ? String(api.LMSGetValue("cmi.core.student_id")) : undefined),

    /**
     * @param {number} percentage
     * @param {string} status
     */
    report(percentage, status) {
      if (!api || percentage < earlierScore) return;
      api.LMSSetValue("cmi.core.score.min", "0");
      api.LMSSetValue("cmi.core.score.max", "100");
      api.LMSSetValue("cmi.core.score.raw", String(percentage));
      api.LMSSetValue("cmi.core.lesson_status", status);
      api.LMSCommit("");
    },
  };
})();
