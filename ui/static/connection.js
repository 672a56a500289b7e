// The socket: heartbeats, a clear state while it is down, and coming back without a tap.
import { element, notify, root, setText, words } from "./page.js";

const SHOW_AFTER_MS = 1200; // a shorter break is not worth a banner
const RETRY_MS = 5000;
const SILENCE_MS = 8000; // the server pings every three seconds

export const connected = () => Boolean(window.socket?.connected);

export function watchConnection(tell) {
  const socket = window.socket;
  const banner = element("div", "offline", document.body);
  banner.setAttribute("role", "alert");
  let heard = Date.now();
  let tried = Date.now();
  let again = false;

  const show = () => setText(banner, connected() ? "" : words.offline);

  function check() {
    const now = Date.now();
    // After sleep or a change of network a socket can look open and be dead.
    if (connected() && now - heard > SILENCE_MS) socket.io.engine.close();
    if (again && !connected() && now - tried > RETRY_MS) {
      tried = now;
      socket.disconnect().connect();
    }
    if (now - heard > SILENCE_MS) show();
  }

  socket.io.reconnectionDelay(300).reconnectionDelayMax(2000);
  socket.on("connect", () => {
    // NiceGUI reloads when an attempt times out, which would leave an offline phone on an error page.
    socket.io.timeout(false);
    heard = Date.now();
    show();
    if (again) tell("changed");
    again = true;
  });
  socket.on("disconnect", () => {
    tried = Date.now();
    dispatchEvent(new Event("refused"));
    setTimeout(show, SHOW_AFTER_MS);
  });
  socket.on("too_fast", () => {
    dispatchEvent(new Event("refused"));
    notify(words.tooFast);
  });
  socket.onAny(() => (heard = Date.now()));
  // Pings arrive as messages, so unlike a timer they also run in a background tab.
  socket.io.on("ping", () => {
    heard = Date.now();
    if (connected() && document.querySelector(".porch")) tell("beat");
  });
  setInterval(check, 1000);
  addEventListener("online", () => check((tried = 0)));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    tried = 0;
    check();
    if (connected()) tell("changed"); // a frozen tab misses storage events
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

/** With the worker, a visit while the server is down gets a page that says so and keeps trying. */
export function installOfflinePage() {
  const address = new URL("service-worker.js", root);
  address.search = new URLSearchParams({ language: words.language, text: words.offline });
  try {
    navigator.serviceWorker?.register(address, { updateViaCache: "all" }).catch(() => {});
  } catch {
    // Blocked storage blocks workers too.
  }
}
