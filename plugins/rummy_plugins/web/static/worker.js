// Phones show a notification only through a service worker. This one does nothing else.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @param {string} address */
async function bringUp(address) {
  const open = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (open.find((page) => page.url === address)?.focus() ?? worker.clients.openWindow(address));
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data));
});
