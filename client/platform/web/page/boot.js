// Fetches the page's scripts, and says in a sentence whatever stops the game. It imports nothing
// itself, so that it still runs when another file does not come, or is too new for the browser.

const TOO_OLD = "This browser is too old for the game. Update it, or try another.";

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} sentence */
function showFailure(sentence) {
  element("loading").hidden = false;
  element("progress").hidden = element("slow").hidden = true;
  element("message").textContent = sentence;
}

/** @param {unknown} error @returns {never} */
function failToDownload(error) {
  const cause = error instanceof Error ? error.message : error;
  throw new Error(`The game could not be downloaded (${cause}). Reload the page to try again.`);
}

/** These two came last of all that the game needs. */
function isRecentBrowser() {
  try {
    return Boolean(new DecompressionStream("deflate-raw") && Intl.Segmenter);
  } catch {
    return false;
  }
}

async function boot() {
  if (!("WebAssembly" in window))
    throw new Error("The game needs WebAssembly, which this browser lacks.");
  if (!isRecentBrowser()) throw new Error(TOO_OLD);
  const { start } = await import("./main.js").catch(failToDownload);
  // Without its style the canvas would take its size from its pixels, and grow with each frame.
  if (getComputedStyle(element("game")).position !== "fixed") failToDownload("no style.css");
  await start(showFailure, failToDownload);
}

boot().catch((error) => {
  console.error(error);
  showFailure(error.message);
});
