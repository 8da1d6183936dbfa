// Has the browser keep the site, and learns of new versions.
import { isSaving } from "./games.ts";
import { tell } from "./telling.ts";

export const offline: { isKept: boolean; update?: () => void } = { isKept: false };

export async function keepOffline() {
  const workers = navigator.serviceWorker;
  let hasOne = Boolean(workers.controller);
  // The files of this version are gone then. A reload loses nothing that is stored.
  workers.oncontrollerchange = () => (hasOne ? isSaving() && location.reload() : (hasOne = true));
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
}
