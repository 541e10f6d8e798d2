import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { downloadPage } from "./scripts/download-page.js";

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "connect-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** In the page itself, since many static hosts cannot send headers. Vite's dev server needs more. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*/,
      (charset) =>
        `${charset}\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    ),
};

const downloads: Plugin = {
  name: "download-page",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "download.html", source: downloadPage() });
  },
};

const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: "Wordtide",
    short_name: "Wordtide",
    background_color: "#faf8f3",
    theme_color: "#17556b",
    icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
  },
  workbox: {
    globPatterns: ["index.html", "assets/**"],
    // An adapter is fetched with its encoder, and kept with it.
    globIgnores: ["**/*.safetensors"],
    maximumFileSizeToCacheInBytes: 32 * 2 ** 20,
    // Every view is index.html with a query; other pages of the site are none of its business.
    ignoreURLParametersMatching: [/./],
    navigateFallback: null,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
  },
});

export default defineConfig({
  base: "./",
  cacheDir: ".cache/vite",
  plugins: [react(), contentSecurityPolicy, downloads, offline],
  resolve: {
    alias: {
      "@stdlib/assert-has-generator-support": fileURLToPath(
        new URL("src/platform/browser/generator-support.cjs", import.meta.url),
      ),
    },
  },
  worker: { format: "es" },
  build: {
    outDir: "dist/app",
    // The first versions with light-dark(), Intl.Segmenter, module workers and WebAssembly SIMD.
    target: ["chrome123", "firefox125", "safari17.5"],
    assetsInlineLimit: 0,
    license: { fileName: "licences.md" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
});
