import { setFlagsFromString } from "node:v8";

// Later versions of Node have relaxed SIMD without being asked, and know no such flag.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--experimental-wasm-relaxed-simd");
