export const MASK = "[masked]";

// Every repeat is bounded or cannot overlap itself, so that no text takes quadratic time.

/** Credentials that their own shape gives away. */
const SELF_EVIDENT = new RegExp(
  [
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/,
    /\bsk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}/,
    /\bsk-(?=[\w-]{0,40}[A-Z\d])[\w-]{0,20}[A-Za-z\d]{20}[\w-]*/,
    /\bsk-[A-Za-z\d]{20,}/,
    /\b[sr]k_(?:live|test)_[A-Za-z\d]{10,}/,
    /\b(?:gh[pousr]|npm|hf|whsec|gsk|shpat|dop_v1)_[A-Za-z\d]{20,}/,
    /\b(?:github_pat_|glpat-|pypi-AgE|xox[abeprs]-|xapp-\d-|ya29\.|GOCSPX-)[\w-]{10,}/,
    /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/,
    /\bAIza[\w-]{30,}/,
    /\bSG\.[\w-]{16,64}\.[\w-]{16,}/,
    /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
    /(?<=hooks\.slack\.com\/services\/)[\w/]{16,}/,
    /(?<=discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{16,}/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

const URL_PASSWORD = /(:\/\/[^\s:/@]{0,128}:)[^\s/]{1,256}(?=@)/g;
const CURL_PASSWORD = /(\bcurl\b[^\n]{0,300}?\s(?:-u|--user)[ =]["']?[^\s:"']{1,128}:)[^\s"']+/g;
const AUTHORIZATION =
  /(authorization["']?\s{0,3}[:=]\s{0,3}["']?(?:bearer|basic|token) {1,3})[\w.~+/=-]{6,}/gi;
const MYSQL_PASSWORD = /(\bmysql(?:dump|admin)?\b[^\n]{0,300}?\s-p["']?)[^\s"']+/g;
const COOKIE = /(\bcookie["']?: {0,3}["']?)[\w.-]{1,64}=[^\n"']+/gi;
const CHINESE_LABEL = /((?:密码|密钥|口令|令牌) ?[:：=是为] ?)[\w!#$%&*+./=?@^~-]{4,}/g;
const BEARER = /(\bbearer {1,3})(?=[a-z._-]{0,64}\d)[\w.~+/=-]{16,}/gi;

const SECRET_WORD =
  "(?:password|passwd|passphrase|secret|token|(?:api|access|secret|private|account|auth)[_ -]?key)";
const VALUE = `("[^"\\n]{1,512}"|'[^'\\n]{1,512}'|[^\\s"',;&]+)`;
const ASSIGNMENT = new RegExp(
  `(${SECRET_WORD}\\\\?["']?[ \\t]{0,3}(?::=|=>|[:=])[ \\t]{0,3}\\\\?)${VALUE}`,
  "gi",
);
const FLAG = new RegExp(`(--[a-z-]{0,24}${SECRET_WORD} )(?!-)${VALUE}`, "gi");
const SPOKEN = new RegExp(`(${SECRET_WORD} is )${VALUE}`, "gi");

/** Replaces credentials with a mask and keeps the words around them. Masking twice changes nothing. */
export function maskSecrets(text: string): string {
  return text
    .replace(SELF_EVIDENT, MASK)
    .replace(URL_PASSWORD, `$1${MASK}`)
    .replace(CURL_PASSWORD, `$1${MASK}`)
    .replace(MYSQL_PASSWORD, `$1${MASK}`)
    .replace(COOKIE, `$1${MASK}`)
    .replace(CHINESE_LABEL, `$1${MASK}`)
    .replace(AUTHORIZATION, `$1${MASK}`)
    .replace(BEARER, `$1${MASK}`)
    .replace(ASSIGNMENT, maskLabelled)
    .replace(FLAG, maskLabelled)
    .replace(SPOKEN, maskLabelled);
}

function maskLabelled(whole: string, label: string, value: string): string {
  const quote = /^["']/.test(value) ? value.charAt(0) : "";
  const bare = quote ? value.slice(1, -1) : value;
  return isLiteralSecret(label, bare, quote !== "") ? `${label}${quote}${MASK}${quote}` : whole;
}

const REFERENCE = /^(?:[$<{%[]|process\.env|os\.environ|[a-z_][\w.]*\()/i;

/** Spares prose ("token: expired") and code ("password = input()"), which prompts are full of. */
function isLiteralSecret(label: string, value: string, quoted: boolean): boolean {
  if (value.length < 4 || REFERENCE.test(value)) return false;
  const isPassword = /pass/i.test(label);
  if (quoted || /\S=$/.test(label)) return isPassword || value.length >= 8;
  const isWord = /^[A-Za-z][a-z]{0,15}(?:[-.][a-z]+)*[.!?:)]*$/.test(value);
  return !isWord && value.length >= (isPassword ? 6 : 12);
}
