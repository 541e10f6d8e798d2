import { toBase64 } from "@exodus/bytes/base64.js";
import type { Block, Document } from "./blocks";
import { COLUMN_LETTERS } from "./compose";

const STYLE = `
body { max-width: 52rem; margin: 3rem auto; padding: 0 1.25rem; color: #1e2329; background: #fff;
  font: 1.0625rem/1.55 Georgia, serif; overflow-wrap: break-word; }
h1, h2, h3 { line-height: 1.25; break-after: avoid; }
h2 { margin-top: 3rem; padding-bottom: 0.3rem; border-bottom: 1px solid #ccd1d6; }
h3 { margin-top: 2.25rem; font-size: 1.125rem; }
img { max-width: 100%; height: auto; }
blockquote { margin: 1rem 0; padding-left: 1rem; border-left: 3px solid #ccd1d6; }
mark { background: #fdf0c2; font-weight: bold; }
pre { padding: 0.6rem 0.8rem; background: #f4f5f6; font-size: 0.8125rem; white-space: pre-wrap; }
.small, table { font: 0.8125rem/1.45 system-ui, sans-serif; }
.small { color: #4d555e; }
.strong { font-weight: bold; }
.note { font-style: italic; }
.frame { overflow-x: auto; }
table { border-collapse: collapse; }
th, td { padding: 0.2rem 0.6rem; border-bottom: 1px solid #e2e5e8; text-align: left; vertical-align: top; }
th { border-color: #4d555e; }
.short { white-space: nowrap; }
nav a { margin-right: 1rem; color: #14566e; }
.numeric { text-align: right; font-variant-numeric: tabular-nums; }
`;

const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function markup(block: Block, at: number): string {
  switch (block.kind) {
    case "heading":
      return `<h${block.level} id="part-${at}">${escaped(block.text)}</h${block.level}>`;
    case "paragraph":
      return `<p dir="auto"${block.style ? ` class="${block.style}"` : ""}>${escaped(block.text)}</p>`;
    case "code":
      return `<pre>${escaped(block.text)}</pre>`;
    case "figure":
      return `<img alt="${escaped(block.title)}" width="${block.width}" height="${block.height}" src="data:image/png;base64,${toBase64(block.png)}">`;
    case "passage":
      return `<blockquote><p dir="auto" translate="no">${escaped(block.before)}<mark>${escaped(block.match)}</mark>${escaped(block.after)}</p><p class="small">${escaped(block.source)}</p></blockquote>`;
    case "table": {
      const rows = block.rows.map((row, index) => {
        const tag = index === 0 ? "th" : "td";
        const cells = row.map((cell, column) => {
          const isShort = index > 0 && cell.length <= COLUMN_LETTERS;
          const classes = [block.numeric[column] && "numeric", isShort && "short"].filter(Boolean);
          return `<${tag} class="${classes.join(" ")}">${escaped(cell)}</${tag}>`;
        });
        return `<tr>${cells.join("")}</tr>`;
      });
      return `<div class="frame"><table><thead>${rows[0]}</thead><tbody>${rows.slice(1).join("\n")}</tbody></table></div>`;
    }
  }
}

/** One file, which runs no script and fetches nothing. */
export function toHtml({ title, blocks }: Document): string {
  const links = blocks.flatMap((block, at) =>
    block.kind === "heading" && block.level === 2
      ? `<a href="#part-${at}">${escaped(block.text)}</a>`
      : [],
  );
  const [heading, ...body] = blocks.map(markup);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>${STYLE}</style>
<main>
${heading}
<nav class="small">${links.join(" ")}</nav>
${body.join("\n")}
</main>
</html>
`;
}
