// `drive.cjs chrome|firefox PROGRAM DOWNLOADS` lends Puppeteer to the tests.
// Each line of input is a JSON list: an action and its arguments. Each line of output is its result.
const { createInterface } = require("node:readline");
const { launch } = require("puppeteer-core");

/** @typedef {import("puppeteer-core").KeyInput} Key */
/** @typedef {[x: number, y: number]} Point */

const [name, executablePath, downloadPath] = process.argv.slice(2);

/** @type {Record<string, import("puppeteer-core").LaunchOptions>} */
const OPTIONS = {
  chrome: {
    pipe: true,
    downloadBehavior: { policy: "allow", downloadPath },
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      "--disable-features=BackForwardCache",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: {
    browser: "firefox",
    extraPrefsFirefox: {
      "browser.download.dir": downloadPath,
      "browser.download.folderList": 2,
      "browser.download.alwaysOpenPanel": false,
      "browser.download.viewableInternally.enabledTypes": "",
      "browser.sessionhistory.max_total_viewers": 0,
      "network.dns.disabled": true,
    },
  },
};

/** @type {(browser: import("puppeteer-core").Browser) => Promise<Record<string, (...values: any[]) => unknown>>} */
async function actionsOn(browser) {
  /** @type {string[]} */
  const complaints = [];

  async function newTab() {
    const tab = await browser.newPage();
    tab.setDefaultTimeout(120_000);
    tab.on("pageerror", (error) => complaints.push(String(error)));
    tab.on("console", (message) => complaints.push(message.text()));
    tab.on("request", (request) => /^(file|data|blob|about):/.test(request.url()) || complaints.push(request.url()));
    return tab;
  }

  let page = await newTab();
  const tabs = [page];
  return {
    /** @type {(url: string, width: number, height: number) => Promise<void>} */
    async open(url, width, height) {
      await page.setViewport({ width, height });
      await page.goto(url);
    },
    /** @type {(number: number) => Promise<void>} */
    async tab(number) {
      page = tabs[number] ??= await newTab();
      await page.bringToFront();
    },
    /** @type {(points: Point[]) => Promise<void>} */
    async drag([first, ...others]) {
      await page.mouse.move(...first);
      await page.mouse.down();
      for (const point of others) await page.mouse.move(...point);
      await page.mouse.up();
    },
    /** @type {(keys: Key[]) => Promise<void>} */
    async press(keys) {
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys) await page.keyboard.up(key);
    },
    type: (/** @type {string} */ text) => page.keyboard.type(text),
    eval: (/** @type {string} */ expression) => page.evaluate(expression),
    back: async () => void (await page.goBack()),
    reload: async () => void (await page.reload()),
    print: async () => void (await page.pdf()),
    complaints: () => complaints,
  };
}

async function main() {
  const browser = await launch({ executablePath, timeout: 120_000, ...OPTIONS[name] });
  try {
    const actions = await actionsOn(browser);
    for await (const line of createInterface({ input: process.stdin })) {
      const [action, ...values] = JSON.parse(line);
      console.log(JSON.stringify((await actions[action](...values)) ?? null));
    }
  } finally {
    await browser.close();
  }
}

main();
