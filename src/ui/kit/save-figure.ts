import type { PinContent } from "../../study/api/dossier";
import { download } from "./download";
import { standaloneCopy } from "./svg-copy";
import { withinWidth } from "./use-width";

const MARGIN = 24;
const SANS = '"Inter Variable", Helvetica, Arial, sans-serif';
const SERIF = '"Source Serif 4 Variable", Georgia, serif';
/** Wide enough for 400 dots an inch across a page, within what canvases allow. */
const PNG_WIDTH = 3200;
/** A wider figure would have to shrink on a page until its labels could not be read. */
const PAGE_WIDTH = 720;
const PNG_MAX_SIDE = 16_000;

export async function saveFigure(
  figure: HTMLElement,
  title: string,
  fileName: string,
  format: "SVG" | "PNG",
): Promise<void> {
  const { svg, width, height } = await drawn(figure, { title, caption: captionOf(figure) });
  if (format === "SVG") download(svg, fileName, "svg");
  else download(await rasterise(svg, width, height), fileName, "png");
}

/** For a document, which sets the title and the caption in its own type. */
export async function figureContent(figure: HTMLElement): Promise<PinContent> {
  const caption = captionOf(figure);
  const { svg, width, height } = await drawn(figure, { title: "", caption: "" }, PAGE_WIDTH);
  const png = new Uint8Array(await (await rasterise(svg, width, height)).arrayBuffer());
  return { kind: "figure", png, width, height, caption };
}

interface Wording {
  title: string;
  caption: string;
}

function captionOf(figure: HTMLElement): string {
  return figure.querySelector("figcaption")?.innerText ?? "";
}

async function drawn(figure: HTMLElement, wording: Wording, most = Infinity) {
  figure.classList.add("saving");
  const { sheet, width, height } = withinWidth(figure, most, () => compose(figure, wording));
  // Lays it out again now, so that no transition plays.
  figure.getBoundingClientRect();
  figure.classList.remove("saving");

  sheet.prepend(element("style", {}, await embeddedFonts(sheet)));
  // XML forbids most control characters, and OCR is full of them.
  const markup = new XMLSerializer()
    .serializeToString(sheet)
    .replace(/[^\P{Cc}\n]|[\ufffe\uffff]/gu, " ");
  return { svg: new Blob([markup], { type: "image/svg+xml" }), width, height };
}

function element(name: string, attributes: Record<string, string | number>, text = ""): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.textContent = text;
  return made;
}

/** Sets the title, the charts as they lie on the page, the legend and the caption on a white sheet. */
function compose(figure: HTMLElement, { title, caption }: Wording) {
  const charts = [...figure.querySelectorAll(".figure-body svg")]
    .filter((svg) => !svg.parentElement!.closest("svg, button") && !svg.closest("[data-unsaved]"))
    .map((svg) => ({ svg, box: svg.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0);
  const left = Math.min(...charts.map(({ box }) => box.left));
  const top = Math.min(...charts.map(({ box }) => box.top));
  const inner = Math.max(320, ...charts.map(({ box }) => box.right - left));

  const sheet = element("svg", {});
  sheet.append(
    element("title", {}, title),
    element("rect", { width: "100%", height: "100%", fill: "#fff" }),
  );
  const ruler = new OffscreenCanvas(1, 1).getContext("2d")!;
  let y = MARGIN;

  function place(svg: Element, x: number, y: number): void {
    const { width, height } = svg.getBoundingClientRect();
    const copy = standaloneCopy(svg)!;
    const { overflow } = getComputedStyle(svg);
    for (const [key, value] of Object.entries({ x, y, width, height, overflow }))
      copy.setAttribute(key, String(value));
    sheet.append(copy);
  }

  function write(text: string, x: number, y: number, heading = false): void {
    const font = heading
      ? { "font-family": SERIF, "font-size": 18, "font-weight": 600, fill: "#1e2329" }
      : { "font-family": SANS, "font-size": 12, "font-weight": 400, fill: "#4d555e" };
    sheet.append(element("text", { x, y, ...font }, text));
  }

  function paragraph(text: string, heading = false): void {
    ruler.font = heading ? `600 18px ${SERIF}` : `12px ${SANS}`;
    for (const line of wrap(text, (line) => ruler.measureText(line).width <= inner))
      write(line, MARGIN, (y += heading ? 22 : 17), heading);
  }

  y -= 8;
  paragraph(title, true);
  y += 16;
  for (const { svg, box } of charts) place(svg, MARGIN + box.left - left, y + box.top - top);
  y += Math.max(0, ...charts.map(({ box }) => box.bottom - top));

  let x = Infinity;
  ruler.font = `12px ${SANS}`;
  for (const entry of figure.querySelectorAll(".legend li")) {
    const swatch = entry.querySelector("svg")!;
    const indent = swatch.getBoundingClientRect().width + 6;
    const length = indent + ruler.measureText(entry.textContent).width;
    if (x + length > inner) [x, y] = [0, y + 21];
    place(swatch, MARGIN + x, y - 11);
    write(entry.textContent, MARGIN + x + indent, y);
    x += length + 16;
  }
  y += 6;
  paragraph(caption);

  const [width, height] = [Math.ceil(inner + 2 * MARGIN), Math.ceil(y + MARGIN)];
  for (const [key, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` }))
    sheet.setAttribute(key, String(value));
  return { sheet, width, height };
}

function wrap(text: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of text.match(/\S+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** The faces that the sheet's text needs, so that labels are as wide as when they were laid out. */
async function embeddedFonts(sheet: Element): Promise<string> {
  const codes = [...new Set(sheet.textContent)].map((letter) => letter.codePointAt(0)!);
  const italic = sheet.querySelector("[font-style=italic]") !== null;
  const covers = (ranges: string): boolean =>
    [...ranges.matchAll(/U\+(\w+)(?:-(\w+))?/gi)].some(([, from, to = from]) =>
      codes.some((code) => code >= parseInt(from, 16) && code <= parseInt(to, 16)),
    );
  const faces = [...document.styleSheets]
    .flatMap(({ cssRules }) => [...cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .filter(({ style }) => italic || style.getPropertyValue("font-style") !== "italic")
    .filter(({ style }) => covers(style.getPropertyValue("unicode-range")))
    .map(async ({ cssText, parentStyleSheet }) => {
      const [, path] = /url\("(.*?)"\)/.exec(cssText)!;
      const font = await fetch(new URL(path, parentStyleSheet!.href ?? location.href));
      return cssText.replace(path, await dataUrl(await font.blob()));
    });
  return (await Promise.all(faces)).join(" ");
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

async function rasterise(svg: Blob, width: number, height: number): Promise<Blob> {
  const image = new Image();
  image.src = await dataUrl(svg);
  await image.decode();
  const scale = Math.min(Math.max(3, PNG_WIDTH / width), PNG_MAX_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
