import { InputError } from "../../ports/input-error";
import type { OnProgress } from "../../ports/task";
import { sha256 } from "../../study/archive/contents";

export interface LinkedStudy {
  /** Differs for each edition of the file, so that a new one never replaces a reader's notes. */
  id: string;
  download(onProgress: OnProgress): Promise<Blob>;
}

/** Finds a study file that is published beside the app. */
export async function fetchLinkedStudy(path: string): Promise<LinkedStudy> {
  const url = new URL(path, location.href);
  if (url.origin !== location.origin)
    throw new InputError(`${path} is on another site. Wordtide opens only studies beside itself.`);
  const unreachable = (): InputError =>
    new InputError(`${path} could not be fetched from this site.`);

  // The edition that was last seen stands in when the reader is offline or the file is gone.
  const memo = `wordtide/link/${url.pathname}`;
  const head = await fetch(url, { method: "HEAD", cache: "no-cache" }).catch(() => undefined);
  if (head?.ok) {
    const edition = ["etag", "last-modified", "content-length"].map((name) =>
      head.headers.get(name),
    );
    const digest = await sha256(new TextEncoder().encode(JSON.stringify([url.pathname, edition])));
    localStorage.setItem(memo, digest.slice(0, 16));
  }
  const id = localStorage.getItem(memo);
  if (!id) throw unreachable();

  async function download(onProgress: OnProgress): Promise<Blob> {
    const response = await fetch(url, { cache: "no-store" }).catch(() => undefined);
    if (!response?.ok || !response.body) throw unreachable();
    const size = Number(response.headers.get("content-length")) || Infinity;
    let received = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        received += chunk.length;
        onProgress({ task: "Fetching the study", done: Math.min(1, received / size) });
        controller.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter)).blob();
  }
  return { id, download };
}
