// Loaded into Playwright's driver by browser.py. Since 1.65 the driver sets the colour scheme of each
// new context, with a command that Firefox ESR 153 does not know. This lets that one command fail.
// Delete it once Firefox's tests pass without it.

const COMMAND = '("emulation.setMediaFeaturesOverride"';

require("node:module").registerHooks({
  load(url, context, nextLoad) {
    const loaded = nextLoad(url, context);
    if (!url.endsWith("/coreBundle.js")) return loaded;
    const source = String(loaded.source).replaceAll(`.send${COMMAND}`, `.sendMayFail${COMMAND}`);
    return { ...loaded, source };
  },
});
