// A static site starts its service worker, once the page has what it needs.
// Plain HTTP and some private windows allow none, and the site then works online only.

addEventListener("load", () => navigator.serviceWorker?.register("sw.js").catch(() => {}));
