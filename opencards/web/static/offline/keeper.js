// The service worker of a static site. An export puts `self.site`, with the files to keep, before this text.
//
// The host is always asked first, so a new export shows at once. The copies answer when it does not give the file.

const { scope } = self.registration;
const OURS = `opencards ${scope} `; // sites on one origin share their caches
const COPIES = OURS + self.site.stamp;
const FILES = new Set(self.site.files.map((name) => new URL(name, scope).href));
const PATIENCE_MS = 3000;
const RESPITE_MS = 10_000; // so that a page's many files do not each wait for a silent host
let silentUntil = 0;

const isPuzzle = (url) => url.startsWith(`${scope}api/`) && /\d{4}-\d\d-\d\d\.json$/.test(url);

// A host that has lost the site may answer every address with a page of its own. Each file of ours shows one of these.
const SIGNS = [[/\/$/, /data-languages=/], [/\/config\.json$/, /"product": ?"opencards"/], [/\/manifest\.json$/, /"start_url"/], [/\/language\/\w+\.json$/, /"page\.locale"/], [/\.json$/, /"code": ?"\d+:/]];
const TYPES = { js: "script", css: "css", png: "png", svg: "svg" };

async function isOurs(url, response) {
  const [, sign] = SIGNS.find(([name]) => name.test(url)) ?? [];
  if (!response.ok) return false;
  return sign ? sign.test(await response.clone().text()) : response.headers.get("Content-Type").includes(TYPES[url.split(".").at(-1)]);
}

/** A cache on the way may ignore "no-cache", but it cannot hold an address that it has not seen. */
async function fetched(url) {
  const query = url === `${scope}config.json` ? Date.now() : isPuzzle(url) && !url.includes("/api/hints/") ? self.site.stamp : self.site.digest;
  const response = await fetch(`${url}?${query}`, { cache: "no-cache" });
  // With the host's own headers, the browser could use it again without asking us.
  const headers = { "Content-Type": response.headers.get("Content-Type"), "Cache-Control": "no-cache" };
  return new Response(await response.blob(), { status: response.status, headers });
}

/** All or nothing: after a failure the old copies stay, and the browser tries again at the next visit. */
async function copyAll() {
  const answers = await Promise.all([...FILES].map(async (url) => [url, await fetched(url)]));
  if ((await Promise.all(answers.map((answer) => isOurs(...answer)))).includes(false)) throw new Error("the host lacks a file of the site");
  const copies = await caches.open(COPIES);
  await Promise.all(answers.map((answer) => copies.put(...answer)));
  await self.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== COPIES);
  await Promise.all([self.clients.claim(), ...older.map((name) => caches.delete(name))]);
}

async function answer(event, url) {
  const copies = await caches.open(COPIES);
  const copy = await copies.match(url);
  const fresh = fetched(url).then(async (response) => {
    silentUntil = 0;
    if (!(await isOurs(url, response))) return copy ?? response;
    // A full disk must not stop the game.
    event.waitUntil(copies.put(url, response.clone()).catch(() => {}));
    return response;
  });
  if (!copy) return fresh;
  const either = fresh.catch(() => copy);
  event.waitUntil(either);
  if (Date.now() < silentUntil) return copy;
  const response = await Promise.race([either, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  if (!response) silentUntil = Date.now() + RESPITE_MS;
  return response ?? copy;
}

addEventListener("install", (event) => event.waitUntil(copyAll()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));

// Anything else in the folder is its owner's, and is left to the browser.
addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (event.request.method === "GET" && (FILES.has(url) || isPuzzle(url))) event.respondWith(answer(event, url));
});
