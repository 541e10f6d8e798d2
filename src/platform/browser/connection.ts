import coordinatorScript from "../../../workers/coordinator?worker&url";
import type { Lane } from "../../ports/pool";
import type { Connection, RemoteServices } from "../../study/library";
import type { Manifest } from "../../study/manifest";
import { linkWorker, type WorkerLink } from "../worker-link";
import type { Coordinator } from "./coordinator";
import { claim, lockName } from "./database";
import { startWebWorker } from "./web-worker";

export type RemoteCoordinator = Omit<Lane<Coordinator>, "services"> & { services: RemoteServices };

export function startCoordinator(onDeath?: (cause: string) => void): WorkerLink<RemoteCoordinator> {
  const start = startWebWorker(coordinatorScript);
  return linkWorker((rejectCalls) =>
    start((cause) => {
      rejectCalls(cause);
      onDeath?.(cause);
    }),
  );
}

/** After a reload, the old page may hold its lock for a moment. */
export const LOCK_PATIENCE_MS = 700;

/**
 * Opens a study to write once this tab holds its lock, and only to read until then.
 * Holding a Web Lock also keeps Chrome from freezing the tab while it is hidden.
 */
export function connect(study: string, report: (connection: Connection) => void): () => void {
  let link: WorkerLink<RemoteCoordinator> | undefined;
  let leaveLock = (): void => undefined;

  function hangUp(): void {
    void link?.close();
    link = undefined;
  }

  async function openAs(role: "owner" | "reader"): Promise<void> {
    hangUp();
    report({ state: "opening" });
    const tell = (connection: Connection): void => {
      if (link === mine) report(connection);
    };
    const mine = (link = startCoordinator((cause) =>
      tell({ state: "failed", error: new Error(`The study's worker stopped: ${cause}`) }),
    ));
    const { services } = mine.remote;
    const takeOver = role === "reader" ? () => seekLock(true) : undefined;
    const show = (manifest: Manifest): void =>
      tell({ state: "open", services, manifest, takeOver });
    try {
      await mine.remote.open(role === "owner" ? await claim(study) : { study }, show);
    } catch (error) {
      tell({ state: "failed", error });
    }
  }

  function seekLock(steal: boolean, patience = LOCK_PATIENCE_MS): void {
    leaveLock();
    const leaving = new AbortController();
    const left = new Promise((resolve) => leaving.signal.addEventListener("abort", resolve));
    const waiting = setTimeout(() => void openAs("reader"), patience);
    leaveLock = () => {
      clearTimeout(waiting);
      leaving.abort();
    };
    navigator.locks
      .request(lockName(study), steal ? { steal } : { signal: leaving.signal }, () => {
        clearTimeout(waiting);
        if (!leaving.signal.aborted) void openAs("owner");
        return left;
      })
      .catch(() => {
        // Another tab took the study over.
        if (!leaving.signal.aborted) seekLock(false, 0);
      });
  }

  function leave(): void {
    hangUp();
    leaveLock();
  }

  // A page that is kept for the Back button would keep its lock, and hang the next one to ask for it.
  const closing = new AbortController();
  const { signal } = closing;
  addEventListener("pagehide", leave, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && seekLock(false), { signal });
  seekLock(false);
  return () => {
    closing.abort();
    leave();
  };
}
