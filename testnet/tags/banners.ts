const STYLE = 'position:fixed;inset:auto 0 0;padding:1rem 2rem;background:#fff;box-shadow:0 0 1rem #0005';
const WORDS = '<p>We use cookies to measure how this site is used.</p>';

const button = (attribute: string, label: string, answer: 'yes' | 'no'): string =>
  `<button ${attribute} onclick="answerBanner('${answer}')">${label}</button>`;

/** A site's own banner, known only by its words. */
export function plainBanner(words: string, accept: string, reject?: string): string {
  return `<div style="${STYLE}"><p>${words}</p>${reject ? button('', reject, 'no') : ''} ${button('', accept, 'yes')}</div>`;
}

// The products' labels are in Finnish, which the fallback does not know, so only their markup can find them.
const [YES, NO] = ['Hyväksy', 'Hylkää'];

export const BANNERS = {
  /** With its refusal on the second layer. */
  onetrust: `<div id="onetrust-banner-sdk" style="${STYLE}">${WORDS}${button('id="onetrust-accept-btn-handler"', YES, 'yes')}
<button id="onetrust-pc-btn-handler" onclick="this.parentNode.nextSibling.hidden=false">Asetukset</button></div><div id="onetrust-pc-sdk" hidden style="${STYLE}">${button('class="ot-pc-refuse-all-handler"', NO, 'no')}</div>`,
  cookiebot: `<div id="CybotCookiebotDialog" style="${STYLE}">${WORDS}${button('id="CybotCookiebotDialogBodyButtonDecline"', NO, 'no')}
${button('id="CybotCookiebotDialogBodyLevelButtonLevelOptinAllowAll"', YES, 'yes')}</div>`,
  /** With no button for a refusal, which its function must then give. */
  didomi: `<div id="didomi-host"><div id="didomi-notice" style="${STYLE}">${WORDS}${button('id="didomi-notice-agree-button"', YES, 'yes')}</div></div>
<script>window.Didomi={setUserDisagreeToAll(){answerBanner('no')}}</script>`,
  usercentrics: `<div id="usercentrics-root"><template shadowrootmode="open"><div style="${STYLE}">${WORDS}
${button('data-testid="uc-deny-all-button"', NO, 'no')}${button('data-testid="uc-accept-all-button"', YES, 'yes')}</div></template></div>`,
};

/** Shows a banner until it is answered. `onAccept` runs at the click, and on every later page. */
export function withConsent(banner: string, onAccept: string): string {
  return `<div id="ask">${banner}</div><script>
function applyAnswer(){if(localStorage.answer)document.getElementById('ask').remove();if(localStorage.answer==='yes'){${onAccept}}}
function answerBanner(answer){localStorage.answer=answer;applyAnswer()}
applyAnswer()</script>`;
}
