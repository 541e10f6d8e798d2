import { createContext, use } from "react";
import type { RemoteServices } from "../../study/library";
import type { Manifest } from "../../study/manifest";
import type { Model } from "../../study/model";
import type { TrainingStatus } from "../../study/services/training";
import { useView } from "./view";

export const ServicesContext = createContext<RemoteServices | undefined>(undefined);
export const ManifestContext = createContext<Manifest | undefined>(undefined);
export const TrainingContext = createContext<TrainingStatus | null>(null);
/** True while another tab has the study. */
export const ReadOnlyContext = createContext(false);

export function useReadOnly(): boolean {
  return use(ReadOnlyContext);
}

export function useServices(): RemoteServices {
  return use(ServicesContext)!;
}

/** The open study's manifest, as last stored. */
export function useManifest(): Manifest {
  return use(ManifestContext)!;
}

/** Null while nothing trains. */
export function useTrainingStatus(): TrainingStatus | null {
  return use(TrainingContext);
}

/** The model that the address names, or else the newest that has vectors. */
export function useModel(): Model | undefined {
  const { model: id } = useView();
  const ready = useManifest().models.filter((model) => model.ready);
  return ready.find((model) => model.id === id) ?? ready.at(-1);
}
