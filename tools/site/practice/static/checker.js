// The page's side of the worker: it is started at the first answer, and again after any failure.
const checker = (() => {
  const address = new URL("worker.mjs", document.currentScript.src);
  const SECONDS = { load: 300, answer: 8 };
  let worker = null;

  // Rejects with the name of what went wrong, which the page has a message for.
  function nextMessage(seconds, late, broken) {
    let timer;
    return new Promise((resolve, reject) => {
      timer = setTimeout(reject, seconds * 1000, late);
      worker.onmessage = ({ data }) => (data ? resolve(data) : reject(broken));
      worker.onerror = (event) => {
        event.preventDefault();
        reject(broken);
      };
    })
      .catch((failure) => {
        worker.terminate();
        worker = null;
        throw failure;
      })
      .finally(() => clearTimeout(timer));
  }

  // One at a time. `onStage` is told "loading", if need be, and then "judging".
  async function ask(request, onStage) {
    if (address.protocol === "file:") throw "unserved";
    if (!worker) {
      onStage("loading");
      worker = new Worker(address, { type: "module" });
      await nextMessage(SECONDS.load, "unloaded", "unloaded");
    }
    onStage("judging");
    worker.postMessage(request);
    return nextMessage(SECONDS.answer, "endless", "crashed");
  }

  return { ask };
})();
