// A web worker. Its first message is the compiled program, and each one after that is an errand for it.

import { connect } from "./program.js";

/** @type {ReturnType<typeof connect>} */
let connected;

/** @param {WebAssembly.Module | string} message */
async function receive(message) {
  if (typeof message !== "string") connected = connect(message, {}, null);
  else postMessage((await connected)("errand", { json: message }));
}

// The page hears of an error that is reported, but not of a promise that is rejected.
addEventListener("message", ({ data }) => receive(data).catch(reportError));
addEventListener("messageerror", () => reportError(new Error("it was refused the program")));
