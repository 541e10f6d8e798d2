import type { ReactNode } from "react";
import { newerVersion } from "../frame/offline";
import { useLoad, useTask } from "../frame/use-load";
import { Button } from "../kit/Button";
import { Notice } from "../kit/Notice";

export function UpdateNotice(): ReactNode {
  const { value: update } = useLoad([], () => newerVersion);
  const switching = useTask(async () => update?.());
  if (!update) return null;
  return (
    <Notice
      title="A newer Wordtide is ready"
      action={<Button onPress={() => void switching.run()}>Use it now</Button>}
    >
      {switching.error instanceof Error ? (
        <span role="alert">{switching.error.message}</span>
      ) : (
        "Your studies will still be here."
      )}
    </Notice>
  );
}
