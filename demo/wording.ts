import type { Random } from "./random";
import type { Exchange } from "./skill-traits";

const MODULES = [
  "checkout",
  "billing",
  "search",
  "notifications",
  "accounts",
  "pricing",
  "inventory",
  "shipping",
];
const THINGS = ["order", "invoice", "refund", "coupon", "subscription", "shipment", "payout", "address"];

/** Requests that no skill covers. */
export const PLAIN_EXCHANGES: readonly Exchange[] = [
  [
    "Where do we validate the {thing}?",
    "In two places in {module}: the request schema, and again before saving.",
  ],
  ["Rename the {thing} helper to something clearer", "Renamed it and updated 14 call sites."],
  [
    "Explain how {module} handles retries",
    "Three tries with growing waits, then the message goes to the dead-letter queue.",
  ],
  [
    "Fix the type errors in {module}",
    "Fixed all 6. The {thing} id can be missing, and two callers assumed that it can't.",
  ],
  ["Add the {thing} id to the log lines in {module}", "Added it as a structured field in 5 places."],
  [
    "Rebase onto main and sort out the conflicts",
    "Rebased. The only real conflict was in {module}, where I kept both changes.",
  ],
  ["Is anything still calling the old {thing} endpoint?", "Only the nightly job in {module}."],
  ["Pick up {ticket}", "The {thing} now keeps its currency when it is copied. Tests pass."],
  ["yes, do that for the other {thing} handlers too", "Applied the same change to the other four handlers."],
  [
    "Make the {module} timeout configurable",
    "It now comes from the settings, with the old value as its default.",
  ],
];

export const PRAISE = [
  "Exactly what I needed.",
  "Right first time.",
  "Followed our conventions without being told.",
  "Caught something I would have missed.",
  "Saved me an hour.",
  "Short and correct. More of this.",
  "Good, and it ran the tests before saying so.",
];

export const GENERAL_COMPLAINTS = [
  "Changed far more than I asked for.",
  "Said the tests passed. They don't.",
  "Went in circles, so I stopped it and did it by hand.",
  "Answered a different question.",
  "It guessed instead of reading the code in {module}.",
];

export const complaintsAbout = (skill: string) => [
  `${skill} loaded, but half of its steps were skipped.`,
  `The examples in ${skill} are out of date: we dropped that layout months ago.`,
  `${skill} is overkill for a change this small.`,
  `It followed ${skill} to the letter, but that doesn't cover how {module} works.`,
  `Far too long. ${skill} should ask for the short form.`,
];

export const complaintsAboutMissing = (skill: string) => [
  `We have ${skill} for exactly this, and it never loaded.`,
  "Ignored our conventions and made up its own.",
  `Only got it right after I typed /${skill} myself.`,
  "Generic answer. Isn't there a skill for this?",
  `Should have used ${skill}.`,
];

/** Fills `{slots}`, each with one value throughout a task, so that prompt, reply and comment agree. */
export function slotFiller(random: Random): (text: string) => string {
  const values: Record<string, string> = {
    module: random.pick(MODULES),
    thing: random.pick(THINGS),
    ticket: `SHOP-${random.between(1_200, 4_900)}`,
    pr: `#${random.between(2_100, 3_900)}`,
  };
  return (text) => text.replace(/\{(\w+)\}/g, (slot, name: string) => values[name] ?? slot);
}
