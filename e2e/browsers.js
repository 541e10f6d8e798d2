import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function find(chosen, names, applications) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return chosen ?? [...onPath, ...applications].find(existsSync);
}

export const chromiumPath = find(
  process.env.CHROMIUM,
  ["chromium", "chromium-browser", "google-chrome"],
  ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
);

export const firefoxPath = find(
  process.env.FIREFOX,
  ["firefox-esr", "firefox"],
  ["/Applications/Firefox.app/Contents/MacOS/firefox"],
);

const WEBKIT_PROGRAMS = {
  WebKitWebDriver: "webkit2gtk-driver",
  "xvfb-run": "xvfb",
  xauth: "xauth",
};

/** Debian's names for the browsers that were not found. */
export const missingPackages = [
  !chromiumPath && "chromium",
  !firefoxPath && "firefox-esr",
  ...Object.entries(process.env.WEBKIT ? WEBKIT_PROGRAMS : {}).map(
    ([program, debian]) => !find(undefined, [program], []) && debian,
  ),
].filter(Boolean);
