import type { ReactNode } from "react";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Select } from "../kit/Choices";

const ENCODINGS = Object.entries({
  "windows-1252": "Western European",
  macintosh: "Western European, old Mac",
  "iso-8859-15": "Western European",
  "windows-1250": "Central European",
  "iso-8859-2": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "koi8-r": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  shift_jis: "Japanese",
  "euc-jp": "Japanese",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
  "utf-16le": "Unicode",
  "utf-16be": "Unicode",
});

interface Props {
  path: string;
  value?: string;
  onChange: (encoding: string) => void;
}

/** Offers the encodings that the file's bytes allow, and shows how it reads in the one chosen. */
export function EncodingChooser({ path, value = "", onChange }: Props): ReactNode {
  const names = ENCODINGS.map(([name]) => name);
  const previews = useResult([path], ({ corpus }) => corpus.previewEncodings(path, names));
  return (
    <Await result={previews}>
      {(texts) => (
        <>
          <Select
            label="Encoding"
            hint="Choose the one in which the sample below reads rightly."
            value={value}
            onChange={onChange}
            options={[
              ...(value ? [] : [{ value: "", label: "Choose…" }]),
              ...ENCODINGS.filter(([name], index) => name === value || texts[index] !== null).map(
                ([name, script]) => ({
                  value: name,
                  label: `${script} (${name})`,
                }),
              ),
            ]}
          />
          <div className="tokens reading" dir="auto" aria-live="polite">
            {texts[names.indexOf(value)] ?? (
              <span className="muted">
                {value ? "This file is not in that encoding." : "No encoding is chosen."}
              </span>
            )}
          </div>
        </>
      )}
    </Await>
  );
}
