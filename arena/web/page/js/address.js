// The page's address, which describes the screen that is shown. Each step of the history holds its session too, so
// that the back button brings back what was there.

import { keepTabSession } from "./storage.js";

/** @import { Ask } from "./program.js" */
/** @import { Step } from "./protocol.js" */

/**
 * Shows what the address asks for.
 * @param {Ask} ask
 */
export function followAddress(ask) {
  const fragment = location.hash || document.body.dataset.link || "";
  ask("go_to", { fragment, session: typeof history.state === "string" ? history.state : null });
}

/** Whether the page was loaded again at the step that it had. The tab's own session is then the later of the two. */
export function isReload() {
  const [arrival] = performance.getEntriesByType("navigation");
  return arrival instanceof PerformanceNavigationTiming && arrival.type === "reload" && history.state !== null;
}

/** @param {Step[]} steps */
export function recordSteps(steps) {
  for (const { is_new: isNew, fragment, session } of steps) {
    keepTabSession(session);
    const address = location.href.split("#")[0] + fragment;
    try {
      if (isNew) history.pushState(session, "", address);
      else history.replaceState(session, "", address);
    } catch {
      // Safari refuses more than 100 changes in a short time. The next one puts the address right.
    }
  }
}
