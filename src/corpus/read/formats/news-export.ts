// The files in which Nexis and Factiva deliver many articles at once.
import { isFacet } from "../catalogue";
import { parseDate } from "../dates/written-date";
import type { LineReader, TextWriter } from "./text-writer";

/** An article's lines, less the blank ones and what the database has added. */
interface Article {
  text: string[];
  date?: string;
  publication?: string;
}

export interface NewsExport {
  name: string;
  fits(opening: string): boolean;
  /** The line between two articles. */
  divider: RegExp;
  /** Whether it ends an article, rather than starts one. */
  follows: boolean;
  /** Undefined for a cover page or a list of search terms. */
  read(lines: string[]): Article | undefined;
}

const COPYRIGHT = /^(?:copyright\b|©|\(c\) |all rights reserved|alle rechte vorbehalten)/i;

/** Such as "May 4, 1995 Thursday, Final Edition", but not a headline that mentions a year. */
function dateOfLine(line = ""): string | undefined {
  const written =
    /^(?:\p{L}+,? )?(?:\d\d?(?:\.|er| de)? \p{L}+\.?(?: de)?|\p{L}+\.?(?: \d\d?)?),? \d{4}\b|^\d{4}[-年]\s?\d\d?[-月]\s?\d\d?日?|^\d\d?[./]\d\d?[./]\d{4}/u.exec(
      line,
    )?.[0];
  return written && (parseDate(written)?.month || !/\p{L}/u.test(written)) ? written : undefined;
}

const NEXIS_FIELD =
  /^(?:BYLINE|SECTION|LENGTH|DATELINE|SOURCE|EDITION|SERIES|TYPE|AUTOR|RUBRIK|LÄNGE|AUTEUR|RUBRIQUE|LONGUEUR|ORIGINE-DEPECHE) ?:/i;
const NEXIS_INDEX =
  /^(?:LOAD-DATE|Load-Date|LANGUAGE|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|SUBJECT|GRAPHIC|URL|NOTES|CORRECTION|UPDATE|SPRACHE|GRAFIK|PUBLIKATIONSTYP|DATE-CHARGEMENT|LANGUE|GRAPHIQUE|TYPE-PUBLICATION) ?:|^(?:Classification|Graphic|Klassifizierung)$/;

function nexisText(lines: string[]): string[] {
  const index = lines.findIndex((line) => NEXIS_INDEX.test(line));
  const text = index < 0 ? lines : lines.slice(0, index);
  while (COPYRIGHT.test(text.at(-1) ?? "")) text.pop();
  return text.map((line) =>
    line.replace(/^(?:HEADLINE|HIGHLIGHT|Highlight|BODY|ÜBERSCHRIFT) ?:/, ""),
  );
}

/** The publication, the date, the headline, some fields, the body, and more fields. */
function readLexisNexis(lines: string[]): Article {
  const trimmed = lines.map((line) => line.trim());
  const at = trimmed.slice(0, 6).findIndex((line) => dateOfLine(line));
  let start = at + 1;
  // The edition is centred under the date.
  while (
    start < at + 3 &&
    /^ {5}|^.{0,30}\b(?:edition|ausgabe)\b.{0,20}$/i.test(lines[start] ?? "")
  )
    start++;
  const text = trimmed.slice(start).filter((line, index) => index > 25 || !NEXIS_FIELD.test(line));
  const publication = trimmed.slice(0, Math.max(0, at)).find((line) => !COPYRIGHT.test(line));
  return { text: nexisText(text), date: dateOfLine(trimmed[at]), publication };
}

/** The headline, the publication, the date, some fields, "Body", the body, and more fields. */
function readNexisUni(written: string[]): Article | undefined {
  const lines = written.map((line) => line.trim());
  const body = lines.findIndex((line) => /^(?:Body|Textkörper|Corps)$/.test(line));
  if (body < 0) return;
  // The first article follows the cover page, so its header is found from below.
  const fields = lines.findLastIndex(
    (line, at) => at < body && at > body - 20 && COPYRIGHT.test(line),
  );
  const at = lines.findLastIndex(
    (line, at) => at < (fields < 0 ? body : fields) && at > body - 25 && dateOfLine(line),
  );
  const highlights = lines.slice(at + 1, body).filter((line) => /^Highlight ?:/.test(line));
  const headline = at < 0 ? lines.slice(0, 1) : lines.slice(Math.max(0, at - 2), at - 1);
  const text = [...headline, ...nexisText([...highlights, ...lines.slice(body + 1)])];
  return { text, date: dateOfLine(lines[at]), publication: lines[at - 1] };
}

const FACTIVA_CODE =
  /^(HD|LP|TD|PD|SN|SE|BY|CR|WC|ET|SC|ED|PG|VOL|LA|CY|CLM|NGC|GC|CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN)(?:\s+|$)/;
const WORD_COUNT = /^\d[\d,. ]* ?(?:words|wörter|mots|palabras|parole|palavras|слов|語)$/i;

/** Fields after their codes; or else the headline, the length, the date, the source, a copyright, and the body. */
function readFactiva(written: string[]): Article | undefined {
  const lines = written
    .map((line) => line.trim())
    .filter((line) => !/^Page \d+ of \d+\b/.test(line));
  if (
    lines.some((line) => /^PD(?:\s|$)/.test(line)) &&
    lines.some((line) => /^(?:HD|LP)(?:\s|$)/.test(line))
  ) {
    const fields: Record<string, string[]> = {};
    let code = "";
    for (const line of lines) {
      const [mark = "", next = code] = FACTIVA_CODE.exec(line) ?? [];
      // "IN THE NEWS" is a line of the body.
      const isText =
        /^(?:LP|TD)$/.test(code) && /^[A-Z]+ [^a-z]*$/.test(line) && !/^(?:LP|TD)$/.test(next);
      if (!isText) code = next;
      const value = isText ? line : line.slice(mark.length);
      if (value) (fields[code] ??= []).push(value);
    }
    const text = ["HD", "LP", "TD"].flatMap((code) => fields[code] ?? []);
    return { text, date: fields.PD?.[0], publication: fields.SN?.[0] };
  }
  const length = lines.findIndex((line) => WORD_COUNT.test(line));
  if (length < 0) return;
  const after = lines.slice(length + 2, length + 12);
  const rights = after.findIndex((line) => /copyright|©|\(c\)|rights reserved/i.test(line));
  const language = after.findIndex((line) =>
    /^(?:English|German|French|Spanish|Deutsch|Englisch|Français)$/.test(line),
  );
  const headline = lines
    .slice(Math.max(0, length - 4), length)
    .filter((line) => !/^(?:By|Von|Par) \p{Lu}/u.test(line));
  return {
    text: [...headline, ...lines.slice(length + 3 + Math.max(rights, language, 0))],
    date: lines[length + 1],
    publication: after.find((line) => !/^\d\d?:\d\d/.test(line)),
  };
}

const NUMBERED = /^[^\S\n]*(?:\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:von|de|of|van) \d+)\s*$/im;
const ENDED = /^[^\S\n]*(?:End of Document|Ende des Dokuments|Fin du document)\s*$/m;
const ACCESSION = /^[^\S\n]*(?:AN\s+)?(?:Do[ck]umento?|文書) (?=\w*\d{6})\w{15,30}\s*$/m;

const NEWS_EXPORTS: NewsExport[] = [
  {
    name: "Nexis export",
    fits: (opening) =>
      NUMBERED.test(opening) &&
      /^[^\S\n]*(?:LENGTH|LÄNGE|LONGUEUR|LOAD-DATE) ?:|^[^\S\n]*\d+ of \d+ DOCUMENTS\s*$/m.test(
        opening,
      ),
    divider: NUMBERED,
    follows: false,
    read: readLexisNexis,
  },
  {
    name: "Nexis export",
    fits: (opening) =>
      /\n[^\S\n]*(?:Body|Textkörper|Corps)[^\S\n]*\n/.test(opening) &&
      (ENDED.test(opening) || /^Length:\s+\d+ words/m.test(opening)),
    divider: ENDED,
    follows: true,
    read: readNexisUni,
  },
  {
    name: "Factiva export",
    fits: (opening) => ACCESSION.test(opening),
    divider: ACCESSION,
    follows: true,
    read: readFactiva,
  },
];

export function newsExportOf(opening: string): NewsExport | undefined {
  // Every file is asked, and the patterns for whole lines are slow.
  if (!/Do[ck]ument|DOCUMENT|du document|Length:|文書/.test(opening)) return;
  return NEWS_EXPORTS.find(({ fits }) => fits(opening));
}

export function newsReader({ divider, follows, read }: NewsExport, writer: TextWriter): LineReader {
  let lines: string[] | undefined = follows ? [] : undefined;
  function end(): void {
    const { text = [], date = "", publication = "" } = (lines && read(lines)) ?? {};
    writer.write(text.join("\n"));
    // An empty date keeps the file's name, which has the day of the download, from dating it.
    writer.end(
      { date, facets: isFacet("publication", publication) ? { publication } : {} },
      false,
      "article",
    );
    lines = [];
  }
  function line(line: string): void {
    if (!line.trim()) return;
    if (divider.test(line)) end();
    else lines?.push(line.replaceAll("\u00a0", " "));
  }
  return { line, end };
}
