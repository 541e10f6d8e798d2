import { LRUCache } from "lru-cache";
import { type Batch, Network } from "./network";
import type { Weights } from "./weights";

/** Training may want the memory next. */
const KEPT_MS = 5 * 60_000;

export interface EncoderJobs {
  /** Undefined if this worker lacks the encoder: ask again, with its weights. */
  encode(encoder: string, batch: Batch, weights?: Weights): Float32Array | undefined;
}

export function encoderJobs(): EncoderJobs {
  const networks = new LRUCache<string, Network>({
    max: 2,
    ttl: KEPT_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  return {
    encode(encoder, batch, weights) {
      if (weights) networks.set(encoder, new Network(weights));
      return networks.get(encoder)?.read(batch);
    },
  };
}
