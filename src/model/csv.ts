// Spreadsheets skip leading space, and read full-width signs as plain ones.
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
// Where cells are parted by semicolons or tabs, a quote that follows a comma protects nothing.
const INNER_FORMULA = /([;\t\r\n][ "]*)(?=[=+\-@＝＋－＠])/g;

export function csvCell(text: string): string {
  const inert = FORMULA.test(text) ? `'${text}` : text;
  if (!/[",;\t\r\n]/.test(inert)) return inert;
  return `"${inert.replace(INNER_FORMULA, "$1'").replaceAll('"', '""')}"`;
}

/** One RFC 4180 record, of which no cell runs as a formula. */
export function csvLine(cells: readonly (string | null)[]): string {
  return `${cells.map((text) => csvCell(text ?? '')).join(',')}\r\n`;
}
