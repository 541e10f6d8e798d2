import { compileAssembly } from "../assembly.js";

export default async function compileMatrices() {
  for (const path of ["numeric", "training/cooccurrence"]) {
    const folder = new URL(`../../src/${path}/`, import.meta.url);
    await compileAssembly(new URL("assembly/", folder), new URL("generated/kernel.ts", folder), {
      KERNEL: "simd",
    });
  }
}
