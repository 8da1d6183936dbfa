// Has the browser keep the site, and learns of new versions.
import { tell } from "./telling.ts";

export const offline: { isKept: boolean; update?: () => void } = { isKept: false };

export async function keepOffline() {
  const workers = navigator.serviceWorker;
  let hasOne = Boolean(workers.controller);
  // The files of this version are gone then. Every game is stored, so a reload loses nothing.
  workers.oncontrollerchange = () => (hasOne ? location.reload() : (hasOne = true));
  const registration = await workers.register("offline.js");
  const look = () => {
    const { active, waiting, installing } = registration;
    offline.isKept = Boolean(active);
    if (active && waiting) offline.update = () => waiting.postMessage("now");
    if (installing) installing.onstatechange = look;
    tell();
  };
  registration.onupdatefound = look;
  look();
  if (matchMedia("(display-mode: standalone)").matches) await navigator.storage.persist();
}
