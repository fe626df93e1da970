// Ways to reach a player who is looking elsewhere: a chime, and the system's notifications.

import { part } from "./dom.js";
import { forSite } from "./memory.js";

const NOTIFY = "mudserv.notify";
const CHIME_SECONDS = 0.6;
const WORKER = "worker.js";

/** @type {AudioContext | undefined} */
let audio;
let quietUntil = 0;
/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let registration;

export function chime() {
  if (performance.now() < quietUntil) return;
  quietUntil = performance.now() + 1000 * CHIME_SECONDS;
  audio ??= new AudioContext();
  audio.resume();
  const tone = new OscillatorNode(audio, { frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, audio.currentTime, CHIME_SECONDS / 5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + CHIME_SECONDS);
}

/** Browsers offer notifications only to a page served over TLS, or from this machine. */
const possible = () => "Notification" in window && "serviceWorker" in navigator;
const wanted = () =>
  possible() && forSite[NOTIFY] === "on" && Notification.permission === "granted";

/** Phones show a notification only through a service worker. */
function worker() {
  const { trustedTypes } = /** @type {any} */ (window);
  const policy = () => trustedTypes?.createPolicy("worker", { createScriptURL: () => WORKER });
  registration ??= navigator.serviceWorker
    .register(policy()?.createScriptURL("") ?? WORKER)
    .then(() => navigator.serviceWorker.ready);
  return registration;
}

/** @param {string} body */
export async function notify(body) {
  if (!wanted() || (!document.hidden && document.hasFocus())) return;
  const title = part("game").querySelector("h1")?.textContent ?? "";
  await (await worker()).showNotification(title, { body, icon: "icon.png", tag: "tell" });
}

/** @param {(text: string) => void} print */
export function offerNotifications(print) {
  const toggle = part("notify");
  toggle.hidden = !possible();
  toggle.ariaPressed = String(wanted());
  toggle.addEventListener("click", async () => {
    const on = !wanted();
    forSite[NOTIFY] = on ? "on" : "off";
    if (on && (await Notification.requestPermission()) !== "granted") {
      print("Your browser blocks notifications from this site.");
    }
    toggle.ariaPressed = String(wanted());
  });
}
