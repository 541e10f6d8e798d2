import type { ReactNode } from "react";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { plural } from "../kit/format";
import { Section } from "../kit/Page";
import { StoredText } from "./StoredText";

/** Shows the faults that no rule foresaw: tags among the commonest words, or a licence at the end. */
export function AsRead(): ReactNode {
  const { corpus } = useManifest();
  const samples = useResult([corpus], (services, task) => services.corpus.samples(task));
  return (
    <Section
      title="As read"
      lead="These are the words that will be counted. Look for markup, headers, broken words and wrong letters. […] stands for what was left out."
    >
      <Await result={samples} label="Counting the words" keep>
        {(samples) =>
          samples.map(({ format, files, tokens, commonest, passages }, index) => (
            <details key={format} className="card as-read" open={index === 0}>
              <summary>
                <strong>{format[0].toUpperCase() + format.slice(1)}</strong>{" "}
                <span className="muted">
                  {plural(files, "file")}, {plural(tokens, "word")}
                </span>
              </summary>
              <dl>
                <dt>Commonest words</dt>
                <dd>
                  <p className="reading" dir="auto">
                    {commonest.join(", ")}
                  </p>
                </dd>
                {passages.map(({ source, place, words }) => (
                  <div key={place}>
                    <dt>
                      The {place} of {source}
                    </dt>
                    <dd>
                      <StoredText words={words} />
                    </dd>
                  </div>
                ))}
              </dl>
            </details>
          ))
        }
      </Await>
    </Section>
  );
}
