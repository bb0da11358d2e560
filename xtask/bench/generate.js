// @ts-check
// Large inputs with a vocabulary that keeps growing, as a real one does: Zipf's law, with a topic to each sentence.
import { closeSync, openSync, writeSync } from "node:fs";

const FUNCTION_WORDS = "the of and to in a is that for with on as by at from was be or an".split(" ");
const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const TOPICS = 400;
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** The word of this rank. @param {number} rank */
export function word(rank) {
  let text = "";
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) text += SYLLABLES[rest % SYLLABLES.length];
  return `${text}x`;
}

const common = Array.from({ length: 100_000 }, (_, rank) => word(rank));

/** @param {number} topic */
function draw(topic) {
  if (random() < 0.42) return FUNCTION_WORDS[Math.floor(random() ** 2 * FUNCTION_WORDS.length)];
  let rank = Math.min(Math.floor(25 * (random() ** -2.2 - 1)), 2e9);
  if (rank > TOPICS && random() < 0.6) rank += topic - (rank % TOPICS);
  return common[rank] ?? word(rank);
}

/** @param {number} length */
function phrase(length, topic = Math.floor(random() * TOPICS)) {
  return Array.from({ length }, () => draw(topic)).join(" ");
}

/** @param {string} path @param {number} count @param {(number: number) => string} line */
function write(path, count, line) {
  const file = openSync(path, "w");
  for (let start = 0; start < count; start += 10_000) {
    writeSync(file, Array.from({ length: Math.min(10_000, count - start) }, (_, at) => line(start + at)).join(""));
  }
  closeSync(file);
}

/** A sentence to a line. @param {string} path @param {number} words */
export const corpus = (path, words) => write(path, Math.round(words / 20), () => `The ${phrase(5 + Math.floor(random() * 29))}.\n`);

/** The commonest words have six senses, the others two. @param {string} path @param {number} entries */
export const dictionary = (path, entries) => write(path, entries, (rank) => (rank ? "" : "headword\tpos\tsense\tdefinition\n")
  + Array.from({ length: rank < 10_000 ? 6 : 2 }, (_, sense) => `${word(rank)}\tnoun\t${sense + 1}\tsense ${sense + 1} ${rank < 10_000 ? "" : phrase(6)}${word(rank * 7 + sense)}\n`).join(""));

/** @param {string} path @param {number} concepts */
export const thesaurus = (path, concepts) => write(path, concepts, (number) => (number ? "" : "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n")
  + `<http://example.org/${number}> a skos:Concept ; skos:prefLabel "${word(number + 50)}"@en ; skos:altLabel "${word(number % 900)} ${word(number + 50)}"@en ;`
  + (number % 40 ? ` skos:broader <http://example.org/${number >> 3}> ;` : "") + ` skos:definition "a ${word((number >> 3) + 50)} ${phrase(8)}"@en .\n`);

/** Labels of one editor, a hundred to a headword. @param {string} path @param {string} project @param {number} decisions */
export const journal = (path, project, decisions) => write(path, decisions, (number) => {
  const [rank, sense] = [100 + Math.floor(number / 100) % 9900, number % 6];
  const quote = { left: `The ${phrase(8)} `, keyword: word(rank), right: ` ${phrase(8)}.`, source: { title: "corpus" } };
  const label = { senses: [{ id: `${sense + 1}`, pos: "noun", definition: `sense ${sense + 1} ${word(rank * 7 + sense)}` }] };
  const event = { id: `${number}`.padStart(24, "0"), author: "editor-a", clock: number + 1, time: "2027-01-02T09:00:00Z", decision: { sense: { usage: { headword: word(rank), quote }, label } } };
  return `${number ? "" : `${JSON.stringify({ "lemmary-journal": 1, project, editor: "editor-a" })}\n`}${JSON.stringify(event)}\n`;
});

/** Two senses to an entry, each with an example. @param {string} path @param {number} entries */
export const tei = (path, entries) => write(path, entries, (rank) => (rank ? "" : '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>\n')
  + `<entry xml:id="e${rank}"><form type="lemma"><orth>${word(rank)}</orth></form><gramGrp><gram type="pos">noun</gram></gramGrp>`
  + [1, 2].map((sense) => `<sense xml:id="e${rank}.${sense}" n="${sense}"><def>${phrase(9)}</def><cit type="example"><quote>${phrase(8)}</quote></cit></sense>`).join("")
  + `</entry>\n${rank + 1 < entries ? "" : "</body></text></TEI>\n"}`);
