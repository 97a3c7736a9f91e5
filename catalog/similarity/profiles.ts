import { groupBy } from "@/core/collections";
import { claimsOf, type SkillText } from "./claims";
import { type SparseVector, sparseVector } from "./postings";
import { bareName, createMentionFinder, pluginOf } from "./skill-names";
import { pairOf, type Vocabulary } from "./vocabulary";
import { type Word, wordsOf } from "./words";

/** What one occurrence of a word counts, by where it stands. */
const WEIGHT = { name: 4, description: 2, purpose: 2, referral: 2, opening: 1, remainder: 0.3 } as const;
/** A Chinese character alone says less than with its neighbour. */
const CHARACTER_WEIGHT = 0.3;
/** Two words make a pair with at most one between them. */
const PAIR_REACH = 2;

/** A skill's text as weighted counts. */
export interface Profile {
  /** From its own text. */
  ownTerms: SparseVector;
  /** These two also hold what other skills send on to it. */
  terms: SparseVector;
  pairs: SparseVector;
}

export const weightOfKind = ({ kind }: Word): number => (kind === "character" ? CHARACTER_WEIGHT : 1);

/** Visits the pairs of nearby words. An unknown word keeps its place, and pairs with nothing. */
export function eachPair(ids: (number | undefined)[], visit: (pair: number) => void): void {
  ids.forEach((id, index) => {
    for (let step = 1; step <= PAIR_REACH; step++) {
      const other = ids[index + step];
      if (id !== undefined && other !== undefined) visit(pairOf(id, other));
    }
  });
}

function increase(counts: Map<number, number>, feature: number, amount: number): void {
  counts.set(feature, (counts.get(feature) ?? 0) + amount);
}

export function profilesOf(skills: SkillText[], vocabulary: Vocabulary): Profile[] {
  const findMentions = createMentionFinder(skills.map(({ name }) => name));
  const library = skills.map((skill) => ({ name: skill.name, ...claimsOf(skill, findMentions) }));
  const referrals = groupBy(
    library.flatMap((claims) => claims.referrals),
    ({ skill }) => skill,
  );

  return library.map((claims) => {
    const terms = new Map<number, number>();
    const pairs = new Map<number, number>();

    function count(passages: string[], field: keyof typeof WEIGHT): void {
      for (const passage of passages) {
        const ids: number[] = [];
        for (const word of wordsOf(passage)) {
          const id = vocabulary.add(word.term);
          increase(terms, id, WEIGHT[field] * weightOfKind(word));
          if (word.kind !== "character") ids.push(id);
        }
        if (field !== "remainder") eachPair(ids, (pair) => increase(pairs, pair, WEIGHT[field]));
      }
    }

    count([bareName(claims.name)], "name");
    count([pluginOf(claims.name)], "opening");
    for (const field of ["description", "purpose", "opening", "remainder"] as const)
      count(claims[field], field);
    const ownTerms = sparseVector(terms);
    // A sentence that many skills copied from one template counts once.
    count([...new Set(referrals.get(claims.name)?.map(({ text }) => text))], "referral");
    return { ownTerms, terms: sparseVector(terms), pairs: sparseVector(pairs) };
  });
}
