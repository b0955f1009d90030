// Usage: node messages.js STREAM FOLDER
// Checks a stream against Cucumber's schema and parser, and has Cucumber's formatters write
// report.html and junit.xml into FOLDER.
import assert from "node:assert/strict";
import { createWriteStream, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

import { AstBuilder, GherkinClassicTokenMatcher, Parser, compile } from "@cucumber/gherkin";
import { CucumberHtmlStream } from "@cucumber/html-formatter";
import { JUnitXmlPrinter } from "@cucumber/junit-xml-formatter";
import { IdGenerator } from "@cucumber/messages";
import { Ajv2020 } from "ajv/dist/2020.js";

const [stream, folder] = process.argv.slice(2);
/** @type {import("@cucumber/messages").Envelope[]} */
const envelopes = readFileSync(stream, "utf8").trimEnd().split("\n").map((line) => JSON.parse(line));

const schema = new URL("node_modules/@cucumber/messages/messages.schema.json", import.meta.url);
const validate = new Ajv2020({ strict: false }).compile(JSON.parse(readFileSync(schema, "utf8")));
for (const envelope of envelopes) {
  assert.ok(validate(envelope), JSON.stringify({ envelope, errors: validate.errors }));
}

/**
 * A copy without ids, and without descriptions, which the parser leaves indented.
 * @param {unknown} value
 * @returns {unknown}
 */
function comparable(value) {
  const ignored = ["id", "astNodeId", "astNodeIds", "description"];
  return JSON.parse(JSON.stringify(value, (key, field) => (ignored.includes(key) ? undefined : field)));
}

for (const { source } of envelopes) {
  // Cucumber reads no prose document, and one with mistakes has no tree.
  if (!source?.uri.endsWith(".feature")) continue;
  if (envelopes.some(({ parseError }) => parseError?.source.uri === source.uri)) continue;
  const newId = IdGenerator.incrementing();
  const parsed = new Parser(new AstBuilder(newId), new GherkinClassicTokenMatcher()).parse(source.data);
  const ours = envelopes.find(({ gherkinDocument }) => gherkinDocument?.uri === source.uri)?.gherkinDocument;
  assert.deepEqual(comparable(ours?.feature), comparable(parsed.feature));
  const pickles = envelopes.flatMap(({ pickle }) => (pickle?.uri === source.uri ? [pickle] : []));
  assert.deepEqual(comparable(pickles), comparable(compile(parsed, source.uri, newId)));
}

const junit = new JUnitXmlPrinter({}, (xml) => writeFileSync(join(folder, "junit.xml"), xml));
for (const envelope of envelopes) junit.update(envelope);
await pipeline(Readable.from(envelopes), new CucumberHtmlStream(), createWriteStream(join(folder, "report.html")));
