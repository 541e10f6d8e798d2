import { readdirSync } from "node:fs";
import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

// Imports run one way: a layer may use only the tiers after its own.
const tiers = [
  ["ui", "cli"],
  ["library"],
  ["study"],
  ["analyses"],
  ["training"],
  ["model"],
  ["corpus"],
  ["ports", "numeric"],
];
const entryPoints = ["src/cli/main.ts", "src/ui/main.tsx", "src/library/{node,browser}.ts"];

const ANALYSES = readdirSync(new URL("src/analyses", import.meta.url));

const climbsTo = (folders) => `^(\\.\\./)+(${folders.join("|")})/`;

/** What the files of a folder may not import. */
function forbiddenIn(folder) {
  const [layer, part] = folder.split("/");
  const depth = tiers.findIndex((tier) => tier.includes(layer));
  const above = [...tiers.slice(0, depth + 1).flat(), "platform"].filter((name) => name !== layer);
  const others = ANALYSES.filter((name) => name !== part && name !== "contexts");
  const engine = "(analyses|model|numeric|ports|corpus|training)";
  return [
    { regex: climbsTo(above), message: "Imports run one way." },
    depth > 0 && { regex: "^(node:|react)", message: "The engine knows no host." },
    !["corpus/text", "training", "study/archive", "study/migrations"].includes(folder) && {
      regex: "/text/chunks$",
      importNames: ["readTokens"],
      message: "Only corpus/text reads chunks.",
    },
    layer === "analyses" && {
      regex: "/ports/(store|keys)$",
      message: "An analysis knows nothing of storage.",
    },
    layer !== "numeric" && { regex: "^ml-matrix", message: "Linear algebra lives in numeric." },
    layer === "ui" && {
      // As many steps up as leave src/ui, some of whose folders are named as layers are.
      regex: `^(\\.\\./){${folder.split("/").length}}${engine}/(?!generated/)`,
      message: "The UI asks the services. Their types and wording are in study/api.",
    },
    layer === "analyses" && {
      regex: `^(\\.\\./){${folder.split("/").length - 1}}(${others.join("|")})/`,
      message: "No analysis imports another, but for contexts.",
    },
  ].filter(Boolean);
}

function foldersUnder(folder) {
  const entries = readdirSync(new URL(`src/${folder}`, import.meta.url), { withFileTypes: true });
  const inner = entries.filter((entry) => entry.isDirectory());
  return [folder, ...inner.flatMap(({ name }) => foldersUnder(`${folder}/${name}`))];
}

const layerRules = tiers.flatMap((tier, depth) =>
  tier.flatMap(foldersUnder).map((folder) => ({
    files: [`src/${folder}/*.{ts,tsx}`],
    ignores: ["**/*.test.*", "**/test-*", ...entryPoints],
    rules: {
      "no-restricted-imports": ["error", { patterns: forbiddenIn(folder) }],
      "no-restricted-globals": [
        "error",
        ...(depth > 0 ? ["window", "document", "process", "Buffer"] : []),
      ],
    },
  })),
);

export default defineConfig(
  globalIgnores(["dist", ".cache", "**/generated", "test-results", "playwright-report"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ["{src,workers,bench}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.*"],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  {
    files: ["src/ui/**"],
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  layerRules,
);
