// Spreadsheets skip leading space, and read full-width signs as plain ones.
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

function cell(text: string): string {
  const inert = FORMULA.test(text) ? `'${text}` : text;
  // Semicolons and tabs too, which part cells in some locales.
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** One RFC 4180 record, of which no cell runs as a formula. */
export function csvLine(cells: readonly (string | null)[]): string {
  return `${cells.map((text) => cell(text ?? '')).join(',')}\r\n`;
}
