import type { BannerRules, Choice } from '../../analysis/tags/banner-rules.ts';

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
  const MAX_LABEL_LENGTH = 60;
  const MAX_BANNER_LENGTH = 10_000;
  const within = (root: Element | ShadowRoot | Document): HTMLElement[] => [
    ...(root instanceof Element && root.shadowRoot ? within(root.shadowRoot) : []),
    ...[...root.querySelectorAll<HTMLElement>('*')].flatMap((element) =>
      element.shadowRoot ? [element, ...within(element.shadowRoot)] : element,
    ),
  ];
  const shows = (element: Element): boolean => {
    const { width, height, top, bottom } = element.getBoundingClientRect();
    const isParked = bottom <= 0 && top + scrollY < 0;
    return (
      width > 0 &&
      height > 0 &&
      !isParked &&
      element.checkVisibility({ visibilityProperty: true, opacityProperty: true })
    );
  };
  const says = (pattern: string, text: string): boolean => new RegExp(pattern, 'i').test(text);
  const meaning = (control: HTMLElement): string | undefined => {
    const label = (control instanceof HTMLInputElement ? control.value : (control.textContent ?? ''))
      .replace(/\s+/g, ' ')
      .trim();
    if (label.length > MAX_LABEL_LENGTH || control.hasAttribute('aria-expanded')) return undefined;
    return (['reject', 'accept', 'more'] as const).find((kind) => says(rules[kind], label));
  };
  const labelled = (elements: HTMLElement[], kind: string): HTMLElement[] =>
    elements.filter((element) => element.matches(CONTROLS) && meaning(element) === kind && shows(element));
  // "Accept all" goes before "Accept selection", and a button before a link in the banner's prose.
  const best = (controls: HTMLElement[]): HTMLElement | undefined =>
    controls.find(({ textContent }) =>
      says('\\b(?:all|tout|tod[oa]|tutt|tudo|wszystk)', textContent ?? ''),
    ) ??
    controls.find((control) => !control.matches('a[href]')) ??
    controls[0];
  const press = (control: HTMLElement | undefined): boolean => {
    // Later, so that a click which reloads the page cannot take the answer with it.
    if (control) setTimeout(() => control.click());
    return control !== undefined;
  };

  for (const product of rules.products) {
    const shown = [...document.querySelectorAll(product.root)]
      .flatMap((root) => [root as HTMLElement, ...within(root)])
      .filter(shows);
    const hasWords = shown.some(
      (element) => element.matches(`${product.accept}, ${product.reject}`) || element.innerText?.length > 20,
    );
    if (!hasWords) continue;
    if (step === null) return { product: product.name, hasActed: false };
    if ('press' in step) {
      const control = shown.find((element) => element.matches(product[step.press] ?? ':not(*)'));
      return { product: product.name, hasActed: press(control ?? best(labelled(shown, step.press))) };
    }
    const [owner = '', method = ''] = product.calls[step.call] ?? [];
    const api = (
      window as unknown as Record<string, Record<string, (() => unknown) | undefined> | undefined>
    )[owner];
    const hasActed = typeof api?.[method] === 'function';
    if (hasActed) setTimeout(() => void Promise.resolve(api[method]?.()).then(() => api.closeCMP?.()));
    return { product: product.name, hasActed };
  }

  const isBanner = (box: HTMLElement): boolean => {
    const isPage = box === document.body || box === document.documentElement;
    const standsOut = isPage
      ? window !== top
      : ['fixed', 'sticky'].includes(getComputedStyle(box).position) ||
        box.matches('dialog, [role=dialog], [role=alertdialog]') ||
        says(
          'cookie|consent|gdpr',
          `${box.id} ${box.getAttribute('class')} ${box.getAttribute('aria-label')}`,
        );
    if (!standsOut) return false;
    const text = box.innerText || (box.shadowRoot?.textContent ?? '');
    // A form that asks for an address is a newsletter's or a sign-up's.
    return (
      text.length < MAX_BANNER_LENGTH &&
      says(rules.topic, text) &&
      !box.querySelector('input[type=email], input[type=password]')
    );
  };
  const bannerAround = (control: HTMLElement): HTMLElement | null => {
    let outermost = null;
    for (
      let node: Node | null = control.parentNode;
      node;
      node = node instanceof ShadowRoot ? node.host : node.parentNode
    )
      if (node instanceof HTMLElement && isBanner(node)) outermost = node;
    return outermost;
  };
  const everything = within(document);
  // A link that leads to another page, such as "User agreement", does not make a banner.
  const answers = [...labelled(everything, 'accept'), ...labelled(everything, 'reject')].filter(
    (control) =>
      !control.matches(
        'a[href]:not([href=""], [href^="#"], [href^="javascript:"], [href*="consent"], [href*="accept="], [role=button])',
      ),
  );
  const banners = [...new Set(answers.slice(0, 50).flatMap((control) => bannerAround(control) ?? []))];
  if (banners.length === 0) return null;
  const control = step && 'press' in step ? best(labelled(banners.flatMap(within), step.press)) : undefined;
  return { product: 'other', hasActed: press(control) };
}
