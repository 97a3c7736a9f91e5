import { READING_RULES } from "../reading/faults";
import type { Rule } from "./rule";
import { angleBrackets } from "./rules/angle-brackets";
import { bodyTokens } from "./rules/body-tokens";
import { broadAllowedTools } from "./rules/broad-allowed-tools";
import { contradiction } from "./rules/contradiction";
import { deadLink } from "./rules/dead-link";
import { deepReference } from "./rules/deep-reference";
import { deleteCall } from "./rules/delete-call";
import { dependencyCycle } from "./rules/dependency-cycle";
import { descriptionNoTrigger } from "./rules/description-no-trigger";
import { descriptionNotThirdPerson } from "./rules/description-not-third-person";
import { descriptionOverlap } from "./rules/description-overlap";
import { descriptionTooBroad } from "./rules/description-too-broad";
import { descriptionTooLong } from "./rules/description-too-long";
import { downloadToShell } from "./rules/download-to-shell";
import { duplicateName } from "./rules/duplicate-name";
import { encodedBlob } from "./rules/encoded-blob";
import { fragmentedJob } from "./rules/fragmented-job";
import { hiddenUnicode } from "./rules/hidden-unicode";
import { inlineShell } from "./rules/inline-shell";
import { instructionOverride } from "./rules/instruction-override";
import { listingTokens } from "./rules/listing-tokens";
import { missingDependency } from "./rules/missing-dependency";
import { missingFile } from "./rules/missing-file";
import { nameInvalid } from "./rules/name-invalid";
import { nameMismatch } from "./rules/name-mismatch";
import { nested } from "./rules/nested";
import { noDescription } from "./rules/no-description";
import { noHeadings } from "./rules/no-headings";
import { noName } from "./rules/no-name";
import { nonSpecKeys } from "./rules/non-spec-keys";
import { orphanReference } from "./rules/orphan-reference";
import { policyContradiction } from "./rules/policy-contradiction";
import { policyForbidden } from "./rules/policy-forbidden";
import { policyRequired } from "./rules/policy-required";
import { secret } from "./rules/secret";
import { shadowed } from "./rules/shadowed";
import { shellCall } from "./rules/shell-call";
import { tooManyLines } from "./rules/too-many-lines";
import { tooManySubSkills } from "./rules/too-many-sub-skills";
import { triggerPastCut } from "./rules/trigger-past-cut";
import { unmentionedScript } from "./rules/unmentioned-script";

export const RULES: Rule[] = [
  noName,
  noDescription,
  nameInvalid,
  nameMismatch,
  duplicateName,
  shadowed,
  nested,
  descriptionTooLong,
  angleBrackets,
  nonSpecKeys,
  noHeadings,
  deadLink,
  missingFile,
  orphanReference,
  deepReference,
  unmentionedScript,
  missingDependency,
  dependencyCycle,
  descriptionTooBroad,
  descriptionNoTrigger,
  descriptionNotThirdPerson,
  triggerPastCut,
  descriptionOverlap,
  tooManyLines,
  bodyTokens,
  listingTokens,
  tooManySubSkills,
  fragmentedJob,
  contradiction,
  policyContradiction,
  policyRequired,
  policyForbidden,
  shellCall,
  deleteCall,
  downloadToShell,
  inlineShell,
  broadAllowedTools,
  secret,
  encodedBlob,
  hiddenUnicode,
  instructionOverride,
];

/** The reader's rules and these, with their usual severities. */
export const ALL_RULES = [
  ...Object.entries(READING_RULES).map(([id, about]) => ({ id, ...about })),
  ...RULES.map(({ id, severity, fix }) => ({ id, severity, fix })),
];

export const RULE_IDS = ALL_RULES.map(({ id }) => id);
