import type { PinContent } from "./pin";

type Content<Kind> = Extract<PinContent, { kind: Kind }>;

/** What a dossier is made of, whatever file it is written to. All text is plain. */
export type Block =
  | { kind: "heading"; level: 1 | 2 | 3; text: string }
  | { kind: "paragraph"; text: string; style?: "strong" | "note" | "small" }
  | { kind: "code"; text: string }
  /** The header first. */
  | { kind: "table"; rows: string[][]; numeric: boolean[] }
  | Content<"passage">
  | (Pick<Content<"figure">, "kind" | "png" | "width" | "height"> & { title: string });

export interface Document {
  title: string;
  blocks: Block[];
}
