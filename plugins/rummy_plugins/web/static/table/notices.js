// Tells a player who is looking elsewhere that the table waits for them.

import { chime } from "../cards/sounds.js";
import { isOn } from "../kit/settings.js";
import { titled } from "../kit/words.js";

/** What a table wants of its player, or nothing. @param {Pick<Listed, "stage" | "awaited" | "seat" | "rematch" | "players">} table */
export function callOf({ stage, awaited, seat, rematch, players }) {
  if (stage === "over")
    return rematch.length && !rematch.includes(players[seat - 1] ?? "") ? "Rematch?" : "";
  return stage !== "phrase" && awaited.includes(seat) ? "Your turn" : "";
}

/** Browsers allow notifications only over TLS, or from their own computer. */
export async function allowNotifications() {
  if (!("serviceWorker" in navigator && "Notification" in window)) {
    throw new Error(
      isSecureContext
        ? "this browser has no notifications; on an iPhone, add the page to your Home Screen first"
        : "notifications need an https address",
    );
  }
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error("the browser has blocked notifications for this site");
  await navigator.serviceWorker.register("worker.js");
}

/** @param {Scene} scene @param {Scene | undefined} before */
export function notify(scene, before) {
  const wanted = callOf(scene);
  document.title = [wanted, titled(scene.title), "Rummy"].filter(Boolean).join(" · ");
  if (!wanted || !before || callOf(before)) return;
  chime();
  if (
    !isOn("notifications") ||
    document.hasFocus() ||
    window.Notification?.permission !== "granted"
  )
    return;
  const body = `${titled(scene.title)}: ${scene.players.join(", ")}`;
  // Without `renotify`, one that replaces the last for this table would be silent.
  const options = {
    body,
    tag: scene.id,
    renotify: true,
    data: location.href,
    icon: "icon-192.png",
  };
  navigator.serviceWorker.ready.then((worker) => worker.showNotification(wanted, options));
}
