import { compileAssembly } from "../assembly.js";

export default function compileEncoder() {
  const encoder = new URL("../../src/analyses/contexts/encoder/", import.meta.url);
  return compileAssembly(new URL("assembly/", encoder), new URL("generated/kernel.ts", encoder), {
    KERNEL: "simd",
  });
}
