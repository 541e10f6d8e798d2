import { createContext } from "react";
import type { Repeat } from "../../study/api/dossier";
import type { Scope } from "../../study/api/words";

/** Says which command gives the numbers of whatever is pinned from within it. */
export const Repeatable = createContext<Repeat | undefined>(undefined);

/** The part of the texts that whatever is pinned from within it rests on. */
export const PinnedScope = createContext<Scope | undefined>(undefined);
