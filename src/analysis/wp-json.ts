const CART = /(?<![a-z])(?:cart|basket|checkout|warenkorb|panier|carrito)(?![a-z])/i;

/** Whether WordPress's list of pages mentions a cart; null when the bytes are no such list. */
export function wpPagesMentionCart(body: Uint8Array): boolean | null {
  const text = new TextDecoder().decode(body);
  return /^\s*\[\s*[{\]]/.test(text) ? CART.test(text) : null;
}
