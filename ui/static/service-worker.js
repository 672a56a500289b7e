// Answers for the server while it cannot be reached, and shows its notifications. It caches nothing.
const words = new URL(location).searchParams;
const escaped = (name) => words.get(name).replace(/[<&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const offlinePage = () => `<!doctype html><html lang="${escaped("language")}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Gin Rummy</title>
<body style="margin:0;min-height:100vh;display:grid;place-items:center;background:#14553e;color:#fff;
font:1.15rem/1.5 system-ui,sans-serif;text-align:center">
<main style="max-width:26rem;padding:1.5rem"><h1>Gin Rummy</h1><p>${escaped("text")}</p></main>
<script>
setInterval(() => fetch(location.href, { headers: { "NiceGUI-Check": "offline" } })
  .then((answer) => answer.ok && location.reload(), () => {}), 2000);
</script></body></html>`;

async function visit(request) {
  const answer = await fetch(request).catch(() => null);
  const down = !answer || ([502, 503, 504].includes(answer.status) && !request.url.endsWith("/healthz"));
  return down ? new Response(offlinePage(), { status: 503, headers: { "Content-Type": "text/html" } }) : answer;
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => event.request.mode === "navigate" && event.respondWith(visit(event.request)));

addEventListener("push", (event) => {
  const { text, path } = event.data.json();
  const closeEarlier = (shown) => shown.forEach((one) => one.data === path && one.close());
  const show = () => registration.showNotification("Gin Rummy", { body: text, tag: path, data: path, renotify: true, icon: "favicon.ico" });
  event.waitUntil(registration.getNotifications().then(closeEarlier).then(show, show));
});

async function open(path) {
  const address = new URL(path, registration.scope).href;
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => url.startsWith(address));
  return page ? page.focus() : clients.openWindow(address);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
