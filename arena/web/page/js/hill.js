// The hill that serves this page, if one does.

import { element } from "./dom.js";

/** @import { Hill } from "./protocol.js" */

/**
 * The site's own hill.json holds null, and a hill answers in its place.
 * @returns {Promise<Hill | null>}
 */
export async function findHill() {
  /** @type {Hill | null} */
  const hill = await fetch("hill.json").then((response) => response.json()).catch(() => null);
  if (hill) Object.assign(element("hill", HTMLAnchorElement), { hidden: false, title: hill.title });
  return hill;
}

/**
 * Opens the hill's own form in a new tab, filled in. It asks for the author, and shows the fight.
 * @param {Hill} hill
 * @param {{ name: string, source: string }} draft
 */
export function challenge(hill, draft) {
  const form = document.createElement("form");
  Object.assign(form, { action: hill.form, method: "post", enctype: "multipart/form-data", target: "_blank" });
  for (const [name, value] of Object.entries({ ...draft, review: "1" })) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.append(form);
  form.submit();
  form.remove();
}
