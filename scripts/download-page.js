import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

/** The one page that may reach the hub. It has a policy of its own, and knows only the pinned files. */
export function downloadPage() {
  const pinned = readdirSync(new URL("../encoders", import.meta.url))
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(read(`encoders/${name}`)))
    .flatMap(({ repository, revision, files }) =>
      files.map(({ name }) => `https://huggingface.co/${repository}/resolve/${revision}/${name}`),
    );
  // A browser hashes the script with its line ends made plain.
  const source = read("src/platform/browser/hub-frame.js").replaceAll("\r", "");
  const script = `const PINNED = ${JSON.stringify(pinned)};\n${source}`;
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    // The hub sends large files on to its own delivery hosts.
    `connect-src ${pinned.join(" ")} https://*.hf.co https://*.huggingface.co`,
  ].join("; ");
  return `<!doctype html>
<meta charset="utf-8" />
<meta http-equiv="Content-Security-Policy" content="${policy}" />
<meta name="referrer" content="no-referrer" />
<title>Wordtide's downloads</title>
<script>${script}</script>
`;
}
