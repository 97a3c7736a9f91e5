/** Tokens for one UTF-16 unit. Rules of thumb: vocabularies are private, and differ by model. */
const WEIGHT = { ascii: 1 / 4, alphabet: 1 / 2, ideograph: 1 } as const;

/** Chinese, Japanese and Korean start here. So do emoji, whose two units make about two tokens. */
const FIRST_IDEOGRAPH = 0x2e80;

export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit < 0x80) tokens += WEIGHT.ascii;
    else tokens += unit < FIRST_IDEOGRAPH ? WEIGHT.alphabet : WEIGHT.ideograph;
  }
  return Math.ceil(tokens);
}
