// As much of the DOM as the tag audit uses. TypeScript's own library would give every server file a `document`.

export interface PageNode {
  parentNode: PageNode | null;
  /** Only on a shadow root. */
  host?: PageElement;
  shadowRoot?: PageNode | null;
  textContent: string | null;
  querySelectorAll(selector: string): Iterable<PageElement>;
}

export interface PageElement extends PageNode {
  id: string;
  /** Not on SVG elements. */
  innerText?: string;
  value?: string;
  matches(selector: string): boolean;
  getAttribute(name: string): string | null;
  getBoundingClientRect(): { width: number; height: number; bottom: number };
  checkVisibility(options: object): boolean;
  click(): void;
}

export interface PageWindow {
  document: PageNode & { baseURI: string };
  top: PageWindow;
  scrollY: number;
  Element: new () => PageElement;
  getComputedStyle(element: PageElement): { position: string };
}
