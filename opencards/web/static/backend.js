// What the page fetches. Every URL is relative, so that it works under any path.

/** A failure that the player should read: the key of a text, and the server's refusal if it gave one. */
export class Failure extends Error {
  constructor(key, refusal = {}) {
    super(key);
    Object.assign(this, { key, refusal });
  }
}

const FAILURES = { 409: "error.stale", 410: "error.gone", 503: "error.busy", 507: "error.unsaved" };

async function request(url, options) {
  let response, body;
  try {
    response = await fetch(url, { cache: "no-cache", ...options });
    body = await response.json();
  } catch {
    throw new Failure("error.network");
  }
  if (response.ok) return body;
  if (body.full) throw new Failure("error.full");
  if (response.status in FAILURES) throw new Failure(FAILURES[response.status]);
  throw new Failure(response.status < 500 ? "error.refused" : "error.network", body);
}

export const get = (url) => request(url);
export const post = (url, body) =>
  request(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

/** `title` and `server`; a static site adds its `days`, as runs of [first, last]. */
export const config = {};
export const loadConfig = async () => Object.assign(config, await get("config.json"));

export const isPublished = (date) => config.server || config.days?.some(([first, last]) => first <= date && date <= last);

/** The last day with a puzzle, up to `date`. It is undefined if there is none. */
export const latestBy = (date) => (isPublished(date) ? date : config.days.findLast(([, last]) => last < date)?.[1]);
