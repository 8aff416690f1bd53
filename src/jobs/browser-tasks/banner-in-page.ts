import type { BannerRules, Choice } from '../../analysis/tags/banner-rules.ts';
import type { PageElement, PageNode, PageWindow } from './page-dom.ts';

declare const window: PageWindow & Record<string, Record<string, (() => unknown) | undefined> | undefined>;

export interface BannerSighting {
  product: string;
  /** Whether the step that was asked for could be taken. */
  hasActed: boolean;
}

/** `call` uses the product's own function, for a banner that has no button for the choice. */
export type BannerStep = { press: Choice | 'more' } | { call: Choice } | null;

/** Runs in the page, so it may use nothing outside itself. Finds the banner that shows, and takes a step on it. */
export function workBanner(rules: BannerRules, step: BannerStep): BannerSighting | null {
  const CONTROLS = 'button, a, [role=button], input[type=button], input[type=submit]';
  const PLAIN_LINK =
    'a[href]:not([href=""], [href^="#"], [href^="javascript:"], [href*="accept="], [role=button])';
  const MAX_LABEL_LENGTH = 60;
  const MAX_BANNER_LENGTH = 10_000;
  const { document } = window;

  const inShadow = ({ shadowRoot }: PageNode): PageElement[] => (shadowRoot ? within(shadowRoot) : []);
  const within = (root: PageNode): PageElement[] => [
    ...inShadow(root),
    ...[...root.querySelectorAll('*')].flatMap((element) => [element, ...inShadow(element)]),
  ];
  const shows = (element: PageElement): boolean => {
    const { width, height, bottom } = element.getBoundingClientRect();
    const isOnPage = width > 0 && height > 0 && bottom + window.scrollY > 0;
    return isOnPage && element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  };
  const says = (pattern: string, text: string | null): boolean => new RegExp(pattern, 'i').test(text ?? '');
  const meaning = (control: PageElement): string | undefined => {
    const label = (control.textContent || control.value || '').replace(/\s+/g, ' ').trim();
    if (label.length > MAX_LABEL_LENGTH) return undefined;
    return (['reject', 'accept', 'more'] as const).find((kind) => says(rules[kind], label));
  };
  const labelled = (elements: PageElement[], kind: string): PageElement[] =>
    elements.filter((element) => element.matches(CONTROLS) && meaning(element) === kind && shows(element));
  /** "Accept all" goes before "Accept selection", and a button before a link in the banner's prose. */
  const best = (controls: PageElement[]): PageElement | undefined => {
    const buttons = controls.filter((control) => !control.matches(PLAIN_LINK));
    return (
      buttons.find(({ textContent }) => says('\\b(?:all|tout|tod[oa]|tutt|tudo|wszystk)', textContent)) ??
      buttons[0]
    );
  };
  const act = (product: string, action: (() => unknown) | undefined): BannerSighting => {
    // Later, so that an action which reloads the page cannot take our answer with it.
    if (action) setTimeout(action);
    return { product, hasActed: action !== undefined };
  };
  const press = (product: string, control: PageElement | undefined): BannerSighting =>
    act(product, control && (() => control.click()));

  for (const product of rules.products) {
    const shown = [...document.querySelectorAll(product.root)]
      .flatMap((root) => [root, ...within(root)])
      .filter(shows);
    // An answered banner may leave a small button behind.
    const asks = (element: PageElement): boolean =>
      element.matches(`${product.accept}, ${product.reject}`) || (element.innerText ?? '').length > 30;
    if (!shown.some(asks)) continue;
    if (step === null) return act(product.name, undefined);
    if ('press' in step) {
      const known = shown.find((element) => element.matches(product[step.press] ?? ':not(*)'));
      return press(product.name, known ?? best(labelled(shown, step.press)));
    }
    const [owner = '', method = ''] = product.calls[step.call] ?? [];
    const api = window[owner];
    return act(
      product.name,
      api?.[method] && (() => Promise.resolve(api[method]?.()).then(() => api.closeCMP?.())),
    );
  }

  const isBanner = (box: PageElement): boolean => {
    const standsOut = box.matches('html, body')
      ? window !== window.top
      : ['fixed', 'sticky'].includes(window.getComputedStyle(box).position) ||
        box.matches('dialog, [role=dialog], [role=alertdialog]') ||
        says('cookie|consent|gdpr|banner', `${box.id} ${box.getAttribute('class')}`);
    if (!standsOut) return false;
    const text = box.innerText || (box.shadowRoot?.textContent ?? '');
    // A box that asks for an address is a newsletter's or a sign-up's.
    const isForm = [...box.querySelectorAll('input[type=email], input[type=password]')].length > 0;
    return text.length < MAX_BANNER_LENGTH && says(rules.topic, text) && !isForm;
  };
  const bannersAround = (node: PageNode | null | undefined): PageElement[] => {
    if (!node) return [];
    const outer = bannersAround(node.host ?? node.parentNode);
    return node instanceof window.Element && isBanner(node) ? [node, ...outer] : outer;
  };
  const everything = within(document);
  const answers = [...labelled(everything, 'accept'), ...labelled(everything, 'reject')];
  const banners = new Set(
    answers
      .filter((control) => !control.matches(PLAIN_LINK))
      .slice(0, 50)
      .flatMap(bannersAround),
  );
  if (banners.size === 0) return null;
  return press(
    'other',
    step && 'press' in step ? best(labelled([...banners].flatMap(within), step.press)) : undefined,
  );
}
