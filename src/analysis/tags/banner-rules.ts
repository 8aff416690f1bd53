export type Choice = 'accept' | 'reject';

export interface BannerProduct {
  name: string;
  root: string;
  accept: string;
  reject: string;
  /** Opens the second layer, where some banners keep their refusal. */
  more?: string;
  /** Its own functions, for a banner without the button: a global's name, then the method's. */
  calls: Partial<Record<Choice, [string, string]>>;
}

/** Patterns are text, since the rules are sent into the page. */
export interface BannerRules {
  products: BannerProduct[];
  topic: string;
  accept: string;
  reject: string;
  more: string;
}

export const BANNER_HOSTS =
  /(?:^|\.)(?:cookielaw\.org|onetrust\.com|cookiebot\.(?:com|eu)|privacy-center\.org|usercentrics\.eu)$/;

const PRODUCTS: BannerProduct[] = [
  {
    name: 'onetrust',
    root: '#onetrust-banner-sdk, #onetrust-pc-sdk',
    accept: '#onetrust-accept-btn-handler, #accept-recommended-btn-handler',
    reject: '#onetrust-reject-all-handler, .ot-pc-refuse-all-handler',
    more: '#onetrust-pc-btn-handler',
    calls: { accept: ['OneTrust', 'AllowAll'], reject: ['OneTrust', 'RejectAll'] },
  },
  {
    name: 'cookiebot',
    root: '#CybotCookiebotDialog',
    accept: '#CybotCookiebotDialogBodyLevelButtonLevelOptinAllowAll, #CybotCookiebotDialogBodyButtonAccept',
    reject:
      '#CybotCookiebotDialogBodyLevelButtonLevelOptinDeclineAll, #CybotCookiebotDialogBodyButtonDecline',
    calls: {},
  },
  {
    name: 'didomi',
    root: '#didomi-host',
    accept: '#didomi-notice-agree-button',
    reject: '#didomi-notice-disagree-button, .didomi-continue-without-agreeing',
    calls: { accept: ['Didomi', 'setUserAgreeToAll'], reject: ['Didomi', 'setUserDisagreeToAll'] },
  },
  {
    name: 'usercentrics',
    root: '#usercentrics-root, #usercentrics-cmp-ui',
    accept: '[data-testid=uc-accept-all-button], [data-action-type=accept]',
    reject: '[data-testid=uc-deny-all-button], [data-action-type=deny]',
    calls: { accept: ['UC_UI', 'acceptAllConsents'], reject: ['UC_UI', 'denyAllConsents'] },
  },
];

// English, German, French, Spanish, Italian, Dutch, Portuguese, Polish and Swedish. Refusal is tried first,
// since "accept only necessary cookies" is one.
const ACCEPT = [
  'accept|allow|agree|^i consent|^ok(?:ay)?\\b|^got it|^yes\\b|^i understand',
  'akzeptier|zustimm|stimme zu|einverstanden|annehmen|erlauben|zulassen',
  "autoriser|d['’]accord",
  'acept|permitir|de acuerdo',
  'accett|acconsent|consenti$|consenti tutt',
  'akkoord|toestaan',
  'aceit|concordo',
  'akceptuj|zgadzam',
  'godkänn|tillåt',
];
const REJECT = [
  "reject|decline|deny|refuse|disagree|disallow|do not|don['’]t|^no\\b|without|(?:necessary|essential|required).*only|only.*(?:necessary|essential|required)|(?:accept|allow|use) (?:necessary|essential)",
  'ablehn|verweiger|notwendig|erforderlich|essen[zt]iell|ohne|nicht',
  'rejeter|sans accepter|nécessaires|essentiels',
  'rechaz|deneg|sin aceptar|necesarias',
  'rifiut|senza accettare|necessari|^non\\b',
  'weiger|afwijz|noodzakelijk|^niet\\b',
  'rejeit|recus|sem aceitar|necessários|^não',
  'odrzu|niezbędne|^nie\\b',
  'avvisa|neka|nödvändiga',
];

export const BANNER_RULES: BannerRules = {
  products: PRODUCTS,
  topic: 'cookie|consent|tracking|einwilligung|traceurs|toestemming|ciastecz|kakor',
  accept: ACCEPT.join('|'),
  reject: REJECT.join('|'),
  more: 'settings|preferences|manage|customi[sz]e|options|einstellungen|anpassen|param[eé]tr|personnaliser|configura|personalizza|impostazioni|instellingen|definições|ustawienia|inställningar',
};
