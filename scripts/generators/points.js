import { compileAssembly } from "../assembly.js";

export default function compilePoints() {
  const contexts = new URL("../../src/analyses/contexts/", import.meta.url);
  return compileAssembly(new URL("assembly/", contexts), new URL("generated/kernel.ts", contexts), {
    KERNEL: "simd",
  });
}
