// Reads pastes as the chat page does, for test_chat_reading.py: node read_pastes.mjs ASSETS SET < pastes.json
// It prints the sample's questions, the message that asks them, and what was found in each paste.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [assets, folder] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(`${assets}/${name}.js`));
const [{ answersIn }, { drawSample, messageFor }, { privateSet }] = await Promise.all(
  ["chat/answers", "chat/sample", "scoring/sets"].map(load),
);

const file = (name) => new Blob([readFileSync(`${folder}/${name}`)]);
const questions = await privateSet(file("items.json"), file("key.json"));
const sample = drawSample(questions, 10, 7);

function outcome({ question, value, doubt, passages }) {
  const isRight = questions.scorer.mark(question, "", question.accepted, value).final;
  return { id: question.id, value, doubt, isRight, shown: passages.map(({ text }) => text) };
}

const pastes = JSON.parse(readFileSync(0, "utf8"));
const found = pastes.map((paste) => answersIn(paste, sample, questions).answers.map(outcome));
console.log(JSON.stringify({ ids: sample.map(({ id }) => id), message: messageFor(sample, questions), found }));
