import { registerSW } from "virtual:pwa-register";
import { InputError } from "../../study/api/calls";

type Update = () => Promise<void>;

let announce: (update: Update) => void;

/** Resolves, with the way to switch to it, once a newer version of the app has been fetched. */
export const newerVersion = new Promise<Update>((resolve) => (announce = resolve));

/**
 * Caches the whole app in the background. A newer version drops the files that every open tab still
 * loads from, so it waits until none has a study open, and then all of them reload.
 */
export function keepForOffline(): void {
  const update = registerSW({
    onNeedRefresh() {
      navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
      announce(async () => {
        const { held = [] } = await navigator.locks.query();
        if (held.some(({ name }) => name?.startsWith("wordtide/")))
          throw new InputError("A study is open in another tab. Close that tab first.");
        await update();
      });
    },
    // The library's own reload misses a tab that is on its first visit.
    onNeedReload: () => undefined,
  });
}
