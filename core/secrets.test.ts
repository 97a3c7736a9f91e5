import fc from "fast-check";
import { expect, test } from "vitest";
import { cleanFreeText } from "./free-text";
import { maskSecrets } from "./secrets";

// Built from parts, so that no scanner takes this file for a leak.
const random = "q7Zx9Kd2Lm4Vb8Nc1Rt5Yw3Hs6Jf0Pg2Ae7U";

test.each([
  [`key sk-ant-api03-${random}.`, "key [masked]."],
  [`sk-${random}`, "[masked]"],
  [`ghp_${random} and github_pat_${random}`, "[masked] and [masked]"],
  [`AKIA${"IOSFODNN7EXAMPLE"}`, "[masked]"],
  [`xoxb-123456-${random}`, "[masked]"],
  [`eyJ${random}.eyJ${random}.${random}`, "[masked]"],
  [`a\n-----BEGIN RSA ${"PRIVATE"} KEY-----\n${random}\n-----END RSA PRIVATE KEY-----\nb`, "a\n[masked]\nb"],
  ["postgres://app:p@ss-word@db.example.com/shop", "postgres://app:[masked]@db.example.com/shop"],
  [`curl -H 'Authorization: Bearer ${random}'`, "curl -H 'Authorization: Bearer [masked]'"],
  ["curl -s -u admin:letmein example.com", "curl -s -u admin:[masked] example.com"],
  [`export AWS_SECRET_ACCESS_KEY=${random}/x`, "export AWS_SECRET_ACCESS_KEY=[masked]"],
  ["DB_PASSWORD=swordfish npm start", "DB_PASSWORD=[masked] npm start"],
  ['{"password": "correct horse"}', '{"password": "[masked]"}'],
  ["密码：hunter2x，请登录", "密码：[masked]，请登录"],
  ["mysql -u app -phunter2x shop", "mysql -u app -p[masked] shop"],
  [`-H 'Cookie: session=${random}; a=b' -v`, "-H 'Cookie: [masked]' -v"],
  ["my password is hunter22", "my password is [masked]"],
  [`deploy --api-key ${random}`, "deploy --api-key [masked]"],
])("masks %s", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
  expect(maskSecrets(masked)).toBe(masked);
});

test.each([
  "the token is expired and the password: required field is empty",
  "password = input('Password: ')",
  "API_KEY=$API_KEY; secret: process.env.SECRET",
  "use the risk-assessment-for-quarterly-planning skill and sk-learn",
  "commit 9d2f1ae18723b5c4d6e7f8091a2b3c4d5e6f7081, max_tokens=4096",
  "https://example.com:8080/a@b and the bearer of bad news",
])("leaves alone: %s", (text) => expect(maskSecrets(text)).toBe(text));

test("a secret that lies across the cut does not show", () => {
  expect(cleanFreeText(`${"x".repeat(80)} ghp_${random} ${"y".repeat(50)}`, 100)).not.toContain("ghp_");
});

test("cleaned text fits, is well formed, and is not changed by cleaning it again", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 60, size: "max" }), (text) => {
      const cleaned = cleanFreeText(text, 30);
      expect([cleaned.length <= 30, cleaned.isWellFormed(), cleanFreeText(cleaned, 30)]).toEqual([
        true,
        true,
        cleaned,
      ]);
    }),
    { seed: 4747 },
  );
});
