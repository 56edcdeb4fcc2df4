// A web worker that answers each job with its output.

import { Searcher, initSync } from "./morris_site.js";

/** @type {Searcher | undefined} */
let searcher;

/** @param {MessageEvent<SearchMessage>} event */
onmessage = ({ data: { module, job, networks } }) => {
  initSync({ module });
  searcher ??= new Searcher();
  for (const file of networks) searcher.addNetwork(new Uint8Array(file));
  postMessage(searcher.run(job));
};
