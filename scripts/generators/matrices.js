import { compileAssembly } from "../assembly.js";

export default function compileMatrices() {
  const numeric = new URL("../../src/numeric/", import.meta.url);
  return compileAssembly(new URL("assembly/", numeric), new URL("generated/kernel.ts", numeric), {
    KERNEL: "simd",
  });
}
