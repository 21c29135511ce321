// Hands checks to Python, one at a time, and stops one that does not end. It judges nothing.

const IS_FROM_DISK = location.protocol === "file:";

const assetAddress = (name) => new URL(`${name}?v=${BUILD.versions[name]}`, ASSETS).href;

/** The line under a Check button, and its progress bar. */
class Activity {
  constructor(root) {
    this.line = root.querySelector(".activity [role=status]");
    this.bar = root.querySelector(".activity progress");
  }

  say(text) {
    if (this.line.textContent !== text) this.line.textContent = text;
    this.bar.hidden = true;
  }

  /** Without a fraction, the bar only moves. */
  busy(text, fraction) {
    this.say(text);
    this.bar.hidden = false;
    if (fraction === undefined) this.bar.removeAttribute("value");
    else this.bar.value = fraction;
  }
}

const python = {
  starting: null, // a promise of the worker
  waiting: null, // the activity of the check that waits for it
  queue: Promise.resolve(),

  /** For a reader who has fetched Python before, it starts while they type. */
  warmUp() {
    if (store.get("has-python") && !IS_FROM_DISK) this.started().catch(() => {});
  },

  /** Calls `show` with the result, and perhaps again with the line of the slip. Gives whether Python ran. */
  check(request, activity, show) {
    activity.busy(wording("checking"));
    return (this.queue = this.queue.then(async () => {
      this.waiting = activity;
      activity.busy(wording("starting"));
      try {
        await this.run(await this.started(), request, activity, show);
        activity.say("");
        return true;
      } catch (error) {
        activity.say(`${wording("not_loaded")} (${error.message})`);
        return false;
      } finally {
        this.waiting = null;
      }
    }));
  },

  started() {
    const loading = wording("loading", { megabytes: Math.ceil(BUILD.bytes / 1e6) });
    return (this.starting ??= new Promise((resolve, reject) => {
      const worker = new Worker(assetAddress("worker.js"), { type: "module" });
      const fail = (cause) => {
        this.end(worker);
        reject(new Error(cause));
      };
      worker.onerror = (event) => fail(event.message ?? "worker.js");
      worker.onmessage = ({ data }) => {
        if (data.failed) {
          fail(data.failed);
        } else if (data.ready) {
          store.set("has-python", "yes");
          resolve(worker);
        } else if (data.loaded < BUILD.bytes) {
          this.waiting?.busy(loading, data.loaded / BUILD.bytes);
        } else {
          this.waiting?.busy(wording("starting"));
        }
      };
      const names = Object.keys(BUILD.versions);
      worker.postMessage({ addresses: Object.fromEntries(names.map((name) => [name, assetAddress(name)])) });
    }));
  },

  end(worker) {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    this.starting = null;
  },

  run(worker, request, activity, show) {
    activity.busy(wording("checking"));
    return new Promise((resolve) => {
      let ifStopped, timer, seconds;
      const finish = () => {
        clearTimeout(timer);
        resolve();
      };
      const stop = (reason) => {
        this.end(worker);
        if (ifStopped) show(ifStopped[reason]);
        finish();
      };
      worker.onerror = () => stop("lost");
      worker.onmessage = ({ data }) => {
        if (data.failed) return stop("lost");
        // Once there is a result, it stands, whatever becomes of the search for its line.
        ifStopped = data.stopped;
        seconds = data.seconds ?? seconds;
        clearTimeout(timer);
        timer = setTimeout(stop, 1000 * seconds, "timeout");
        if (!data.result) return;
        show(data.result);
        if (data.searches) activity.busy(wording("searching"));
        else finish();
      };
      worker.postMessage({ request: { ...request, lang: document.documentElement.lang, site: SITE.href } });
    });
  },
};
