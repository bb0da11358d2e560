// @ts-check
// Kills the browser a hundred times during fast labelling, and counts the decisions that were lost.
import { killRepeatedly, seeded } from "../../tests/journeys/crash.js";
import { headwords, village } from "../../tests/journeys/fixture.js";

/** @type {{ shown: number, found: number }[]} */
const rounds = [];
// A project has only so many sentences, so each lasts for five kills.
for (let project = 1; project <= 20; project++) rounds.push(...await killRepeatedly(village(), headwords, 5, seeded(project * 7919)));
const lost = rounds.filter(({ shown, found }) => !(found >= shown)).length;
console.log(`${rounds.length} kills; after ${lost} of them a decision shown as saved was missing`);
process.exitCode = lost ? 1 : 0;
