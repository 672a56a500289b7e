// Installs the worker that gives a visit, while the server is down, a page that says so and keeps trying.
// It also shows notifications.

/**
 * @param {URL} root the game's address
 * @param {Record<string, string>} words
 */
export function installOfflinePage(root, words) {
  const address = new URL("service-worker.js", root);
  address.search = `${new URLSearchParams({ language: words.language, text: words.offlinePage, edition: "3" })}`;
  try {
    navigator.serviceWorker?.register(address, { updateViaCache: "all" }).catch(() => {});
  } catch {
    // Blocked storage blocks workers too.
  }
}
