// Says once that it is ready, then replies to each request. Null says that it cannot start.
import { loadPyodide } from "./pyodide.mjs";
import { start } from "./start.mjs";

function giveUp(error) {
  console.warn(error);
  postMessage(null);
  return new Promise(() => {}); // the page ends this worker
}

// Pyodide waits for ever on a download that failed, so each is finished and checked here first.
// The host is asked whether a cached file is still current, since the pages may be newer.
const download = self.fetch;
self.fetch = async (url) => {
  try {
    const response = await download(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${response.status} for ${url}`);
    return new Response(await response.blob(), response);
  } catch (error) {
    return giveUp(error);
  }
};

const read = async (name) => (await fetch(name)).arrayBuffer();

start(loadPyodide, read, "bridge").then((bridge) => {
  onmessage = ({ data }) => postMessage(JSON.parse(bridge.reply(JSON.stringify(data))));
  postMessage("ready");
}, giveUp);
