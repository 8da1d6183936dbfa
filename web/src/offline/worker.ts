// Keeps one whole version of the site, and serves only that. The next one waits until it is asked for, or no tab is open.
declare const self: ServiceWorkerGlobalScope;
declare const BUILT: { files: string[]; version: string };
export {};

const scope = self.registration.scope; // other sites on this host have caches too
const cacheName = `${scope} ${BUILT.version}`;
const addressOf = (file: string) => scope + (file === "index.html" ? "" : file);
const addresses = BUILT.files.map(addressOf);

async function install() {
  const cache = await caches.open(cacheName);
  const keep = async (address: string) => {
    const isFixed = /\/(engine\/|vision\/|app-)/.test(address.slice(scope.length - 1));
    const held = isFixed && (await caches.match(address));
    return held ? cache.put(address, held) : cache.add(new Request(address, { cache: isFixed ? "default" : "reload" }));
  };
  await Promise.all(addresses.map(keep));
  // A host may still give the old page beside the new files, and that page would then stay for good.
  const page = await (await cache.match(scope))?.text();
  if (!BUILT.files.every((file) => !file.startsWith("app-") || page?.includes(file))) throw new Error("a stale page");
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== cacheName);
  await Promise.all([...older.map((name) => caches.delete(name)), self.clients.claim()]);
}

/** From the share sheet. It goes to no server: the page takes it from here, and deletes it. */
async function receivePicture(request: Request) {
  await (await caches.open("shared")).put("shared", new Response(await request.formData()));
  return Response.redirect(`${scope}#shared`, 303);
}

self.oninstall = (event) => event.waitUntil(install());
self.onactivate = (event) => event.waitUntil(activate());
self.onmessage = () => void self.skipWaiting();
self.onfetch = (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  if (event.request.method === "POST" && address === addressOf("shared"))
    return event.respondWith(receivePicture(event.request));
  if (event.request.method !== "GET" || !addresses.includes(address)) return;
  event.respondWith(caches.match(address, { cacheName }).then((held) => held ?? fetch(event.request)));
};
