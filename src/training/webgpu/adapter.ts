/** Chrome before 127 has no `info`, and other browsers leave its fields out or empty. */
export function infoOf(adapter: GPUAdapter): Partial<GPUAdapterInfo> {
  return adapter.info ?? {};
}

/** The flag was the adapter's own before it moved to `info`. */
export function isSoftware(adapter: GPUAdapter): boolean {
  const { isFallbackAdapter } = adapter as { isFallbackAdapter?: boolean };
  return infoOf(adapter).isFallbackAdapter ?? isFallbackAdapter ?? false;
}

export function describeAdapter(adapter: GPUAdapter): string {
  const { description, vendor = "", architecture = "" } = infoOf(adapter);
  const name = description || `${vendor} ${architecture}`.trim();
  return name ? `WebGPU on ${name}` : "WebGPU";
}
