import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { pushState } from "../../ui/online/scripts/push.js";

test("the first thing that stands in the way of notifications is the one that is named", () => {
  const facts = { secure: false, apple: true, installed: false, supported: false, denied: true };
  const found = [pushState(facts)];
  for (const change of [{ secure: true }, { installed: true }, { supported: true }, { denied: false }]) {
    found.push(pushState(Object.assign(facts, change)));
  }
  assert.deepEqual(found, ["insecure", "install", "unsupported", "denied", "possible"]);
});

/** The worker in a browser that, like Safari, does nothing with a tag. */
function worker(overrides = {}) {
  const [listeners, shown, opened] = [{}, new Set(), []];
  runInNewContext(readFileSync(new URL("../../ui/static/service-worker.js", import.meta.url), "utf8"), {
    URL,
    location: "https://gin.test/service-worker.js",
    addEventListener: (name, listener) => Object.assign(listeners, { [name]: listener }),
    clients: { matchAll: async () => [], openWindow: (address) => opened.push(address) },
    registration: {
      scope: "https://gin.test/",
      getNotifications: async () => [...shown],
      showNotification(_title, { body, data }) {
        const banner = { body, data, tag: "", close: () => shown.delete(banner) };
        shown.add(banner);
      },
      ...overrides,
    },
  });
  const fire = (name, event) => new Promise((waitUntil) => listeners[name]({ ...event, waitUntil }));
  return {
    opened,
    shown,
    push: (path, text) => fire("push", { data: { json: () => ({ path, text }) } }),
    click: (notification) => fire("notificationclick", { notification }),
  };
}

test("each table has one banner, which opens it, even where tags do nothing", async () => {
  const { shown, opened, push, click } = worker();
  await push("room/a", "first");
  await push("room/b", "other");
  await push("room/a", "second");
  assert.equal([...shown].map(({ body }) => body).join(), "other,second");
  for (const banner of [...shown]) await click(banner);
  assert.deepEqual(opened, ["https://gin.test/room/b", "https://gin.test/room/a"]);
});

test("a banner is shown even if the earlier ones cannot be listed", async () => {
  const { shown, push } = worker({ getNotifications: () => Promise.reject(new Error()) });
  await push("room/a", "first");
  assert.equal(shown.size, 1);
});
