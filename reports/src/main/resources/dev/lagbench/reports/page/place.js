// Keeps the reader's place over a reload. A browser may forbid storage, and the page then opens as new.

const PLACE_KEY = `lagbench ${location.pathname}`;

/** @returns {ReadingPlace | null} */
export function recallPlace() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    return visit?.type === "navigate" ? null : JSON.parse(sessionStorage.getItem(PLACE_KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {() => ReadingPlace} current */
export function keepPlace(current) {
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(PLACE_KEY, JSON.stringify(current()));
    } catch {
      // There is nowhere else to keep it.
    }
  });
}
