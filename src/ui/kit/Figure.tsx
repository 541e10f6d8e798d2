import { Download } from "lucide-react";
import { type ReactNode, useId, useRef } from "react";
import type { Cell } from "../../study/api/calls";
import { Button } from "./Button";
import { downloadCsv } from "./download";
import { Legend, type LegendEntry } from "./Legend";
import { Heading } from "./Page";
import { PinButton } from "./PinButton";
import type { Pinnable } from "./PinDialog";

interface Props {
  title: string;
  /** Without its extension. The title, if absent. */
  fileName?: string;
  /** How to read it. Saved with the figure, as are the title and the legend. */
  caption?: ReactNode;
  legend?: LegendEntry[];
  /** Controls that change the figure. They are not saved. */
  controls?: ReactNode;
  /** The numbers behind it, header first. */
  csv?: () => Cell[][];
  /** Every SVG among them is saved, but for icons and what is marked `data-unsaved`. */
  children: ReactNode;
}

/** A chart that saves as a standalone SVG or a high-resolution PNG, and can be pinned. */
export function Figure(props: Props): ReactNode {
  const { title, fileName = title, caption, legend, controls, csv } = props;
  const id = useId();
  const figure = useRef<HTMLElement>(null);

  async function save(format: "SVG" | "PNG" | "CSV"): Promise<void> {
    if (format === "CSV") return downloadCsv(csv!(), fileName);
    const { saveFigure } = await import("./save-figure");
    await saveFigure(figure.current!, title, fileName, format);
  }

  async function take(): Promise<Pinnable> {
    const { figureContent } = await import("./save-figure");
    return { title, content: await figureContent(figure.current!), sheet: csv?.() };
  }

  const formats = csv ? (["SVG", "PNG", "CSV"] as const) : (["SVG", "PNG"] as const);
  const buttons = (
    <div className="save-buttons">
      <Download size={14} aria-hidden />
      {formats.map((format) => (
        <Button
          key={format}
          variant="quiet"
          small
          aria-label={`Save ${title} as ${format}`}
          onPress={() => void save(format)}
        >
          {format}
        </Button>
      ))}
      <PinButton label={title} take={take} />
    </div>
  );
  return (
    <figure ref={figure} className="figure" aria-labelledby={id}>
      <Heading title={<h3 id={id}>{title}</h3>} actions={buttons} />
      {controls && <div className="toolbar">{controls}</div>}
      <div className="figure-body">{props.children}</div>
      {legend && <Legend entries={legend} />}
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}
