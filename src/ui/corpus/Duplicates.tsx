import { type ReactNode, useMemo, useState } from "react";
import { type Copy, formatDate } from "../../study/api/corpus";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { type Column, DataTable } from "../kit/DataTable";
import { Dialog } from "../kit/Dialog";
import { formatCount, plural } from "../kit/format";
import { Section } from "../kit/Page";
import { StoredText } from "./StoredText";

/** Fewer than are fetched, so that a longer heading in one text marks nothing in the other. */
const SHOWN = 160;

function columnsFor(compare: (copy: Copy) => void): Column<Copy>[] {
  const dated = (title: string, side: keyof Copy): Column<Copy> => ({
    title,
    width: 7.5,
    value: (row) => formatDate(row[side].date),
    sortBy: (row) => row[side].date.from,
  });
  return [
    { title: "Left out", value: ({ copy }) => copy.name },
    dated("Copy’s date", "copy"),
    { title: "Counted", value: ({ original }) => original.name },
    dated("Date", "original"),
    {
      title: "Words",
      width: 6,
      numeric: true,
      value: ({ copy }) => copy.tokens,
      render: ({ copy }) => formatCount(copy.tokens),
    },
    {
      title: "Texts",
      width: 7.5,
      render: (row) => (
        <Button small aria-label={`Compare ${row.copy.name}`} onPress={() => compare(row)}>
          Compare
        </Button>
      ),
    },
  ];
}

/** The copies among the documents that the filters keep. */
export function Duplicates(): ReactNode {
  const { corpus, division } = useManifest();
  const copies = useResult([corpus, division], (services) => services.corpus.copies(division));
  const [compared, compare] = useState<Copy>();
  const columns = useMemo(() => columnsFor(compare), []);
  if (!copies.value?.length) return null;
  return (
    <Section
      title="Reprints"
      lead={`${plural(copies.value.length, "document repeats", "documents repeat")} another, exactly or but for scattered words. Of the copies that your filters keep, only the earliest is counted.`}
    >
      <DataTable label="Reprints" columns={columns} rows={copies.value} maxHeight="18rem" />
      {compared && <Comparison pair={compared} onClose={() => compare(undefined)} />}
    </Section>
  );
}

function Comparison({ pair, onClose }: { pair: Copy; onClose: () => void }): ReactNode {
  const { corpus } = useManifest();
  const sides = [pair.original, pair.copy];
  const numbers = sides.map(({ document }) => document);
  const openings = useResult([corpus, numbers], (services) => services.corpus.openings(numbers));
  return (
    <Dialog wide title="How the two begin" onClose={onClose}>
      <Await result={openings}>
        {(texts) => (
          <div className="columns compared">
            {sides.map(({ name, date }, side) => (
              <div key={name} className="stack">
                <p className="small file-facts">
                  <strong>{side ? "Left out" : "Counted"}</strong>: {name} ({formatDate(date)})
                </p>
                <StoredText words={texts[side].slice(0, SHOWN)} beside={texts[1 - side]} />
              </div>
            ))}
          </div>
        )}
      </Await>
      <p className="muted small">Marked words are not in the other text.</p>
    </Dialog>
  );
}
