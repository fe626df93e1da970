// The service worker. It caches nothing: it only brings the game forward from a notification.

self.addEventListener("notificationclick", (/** @type {any} */ event) => {
  const { clients } = /** @type {any} */ (self);
  const pages = clients.matchAll({ type: "window", includeUncontrolled: true });
  event.notification.close();
  event.waitUntil(pages.then((/** @type {Window[]} */ [page]) => page?.focus()));
});
