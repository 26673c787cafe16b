// What the browser remembers. Each mark is an item of its own, so two tabs never overwrite each
// other's work on different answers.
const DATA = JSON.parse(document.getElementById("data").textContent);
const PREFIX = `linreg/${DATA.assignment}/`;

const storage = {
  items: new Map(),
  failed: false, // the browser refused to keep something, so only this tab has it
  changed(name) {}, // called with the name of each item that changes, in any tab

  load() {
    try {
      for (const key of Object.keys(localStorage)) this.take(key, localStorage.getItem(key));
    } catch {
      this.failed = true;
    }
  },

  take(key, text) {
    if (!key?.startsWith(PREFIX)) return;
    const name = key.slice(PREFIX.length);
    if (text === null) this.items.delete(name);
    else this.items.set(name, JSON.parse(text));
    this.changed(name);
  },

  get(name) {
    return this.items.get(name);
  },

  set(name, value) {
    this.items.set(name, value);
    this.changed(name);
    try {
      localStorage.setItem(PREFIX + name, JSON.stringify(value));
    } catch {
      this.failed = true;
    }
  },
};
storage.load();

// Later than every time given so far, even if the clock has been put back.
function nextTime(after = []) {
  const last = Math.max(storage.get("clock") ?? 0, ...after.map(Date.parse));
  storage.set("clock", Math.max(Date.now(), last + 1));
  return new Date(storage.get("clock")).toISOString();
}

const profile = () => storage.get("profile") ?? { marker: "", share: 1, shares: 1 };
