// Runs the search off the page's thread.

import { search } from "./search.js";

const MILLISECONDS = 10_000;

self.onmessage = ({ data: position, ports: [port] }) => {
  const deadline = performance.now() + MILLISECONDS;
  port.postMessage(search(position, () => performance.now() > deadline));
};
