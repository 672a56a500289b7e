// Subscribes this browser to notifications, which needs the tap itself, and marks the page with what is possible.

/**
 * @param {{ secure: boolean, apple: boolean, installed: boolean, supported: boolean, denied: boolean }} facts
 * @returns {"insecure" | "install" | "unsupported" | "denied" | "possible"}
 */
export function pushState({ secure, apple, installed, supported, denied }) {
  if (!secure) return "insecure";
  if (apple && !installed) return "install";
  if (!supported) return "unsupported";
  return denied ? "denied" : "possible";
}

function mark() {
  const root = document.documentElement;
  const supported = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
  root.dataset.push = pushState({
    secure: isSecureContext,
    // An iPad calls itself a Macintosh.
    apple: /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0,
    installed: root.classList.contains("installed"),
    supported,
    denied: supported && Notification.permission === "denied",
  });
}

const WORKER_MS = 10_000;

/** @param {string} key the server's, in URL-safe Base64 */
async function subscribe(key) {
  if ((await Notification.requestPermission()) !== "granted") return null;
  /** @type {Promise<never>} */
  const tooLate = new Promise((_, reject) => setTimeout(reject, WORKER_MS));
  const { pushManager } = await Promise.race([navigator.serviceWorker.ready, tooLate]);
  const wanted = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const subscription = await wanted().catch(async (error) => {
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe(); // it was made for an earlier key of the server's
    return wanted();
  });
  return subscription.toJSON();
}

/** @param {(name: string, value: unknown) => void} tell */
export function watchPush(tell) {
  mark();
  document.addEventListener("visibilitychange", mark);
  document.addEventListener("click", async ({ target }) => {
    const key = target instanceof Element && target.closest("[data-push-key]")?.getAttribute("data-push-key");
    if (!key) return;
    tell("push", await subscribe(key).catch(() => null));
    mark();
  });
}
