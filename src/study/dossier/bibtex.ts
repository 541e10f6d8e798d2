const REFERENCE = /^(.+?) \((\d{4})\)\. (.+?)(?:\.|(?<=\?)) (.+)\.$/;
const ISSUE = /^(.+), (\d+)(?:\(([\d–]+)\))?, (\d+)–(\d+)$/;

function entry(type: string, key: string, fields: Record<string, string | undefined>): string {
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value ? `  ${name} = {${value.replace(/[&%$#_]/g, "\\$&")}}` : [],
  );
  return `@${type}{${key},\n${lines.join(",\n")}\n}`;
}

/** From the form that all references have: "Authors (year). Title. Journal, 1(2), 3–4." */
export function bibtexOf(reference: string): string {
  const [, names, year, title, venue] = REFERENCE.exec(reference)!;
  const author = names.replaceAll("., ", ". and ");
  const key = `${names.split(",")[0]}${year}${title.split(" ")[0]}`.normalize("NFD");
  const [, journal, volume, number, first, last] = ISSUE.exec(venue) ?? [];
  return entry(journal ? "article" : "inproceedings", key.replace(/\W/g, "").toLowerCase(), {
    ...{ author, title: `{${title}}`, year },
    ...(journal ? { journal, volume, number, pages: `${first}--${last}` } : { booktitle: venue }),
  });
}

export function softwareEntry(version: string): string {
  return entry("misc", "wordtide", { title: "{Wordtide}", note: `Software, version ${version}` });
}
