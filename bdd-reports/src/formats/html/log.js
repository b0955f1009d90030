// Shows all that a step has logged and attached, in order. Lines that follow each other make one block.
/* global el, count, foldedUntilOpened, longText, longList, fileView, decodedText */
/* exported attachmentViews */

/** The colour code of each level of `tracing`. @type {Record<string, string>} */
const LEVELS = { ERROR: "1;31", WARN: "1;33", INFO: "32", DEBUG: "34", TRACE: "35" };
const LEVEL = /^ ?(ERROR|WARN|INFO|DEBUG|TRACE)\b/;

/** @param {Attachment} attachment */
function isLogLine({ media_type: mediaType }) {
  return mediaType === "text/x.cucumber.log+plain";
}

/** @param {Attachment} attachment */
function isEvent(attachment) {
  return isLogLine(attachment) && attachment.name === "tracing";
}

/** A colour that one line leaves on ends with it. @param {Attachment[]} lines */
function logText(lines) {
  const texts = lines.map((line) => {
    const text = decodedText(line);
    if (isEvent(line)) return `${text.replace(LEVEL, (padded, level) => `\x1b[${LEVELS[level]}m${padded}\x1b[m`)}\x1b[m`;
    return text.includes("\x1b") ? `${text}\x1b[m` : text;
  });
  return texts.join("\n");
}

/** It names the errors and warnings, which a fold may hide. @param {Attachment[]} events */
function eventTally(events) {
  const levels = events.map((event) => LEVEL.exec(decodedText(event))?.[1]);
  /** @param {string} level @param {string} noun @param {string} tone */
  const tally = (level, noun, tone) => {
    const total = levels.filter((it) => it === level).length;
    return total > 0 && el("span", "", " · ", el("span", `word ${tone}`, count(total, noun)));
  };
  const [errors, warnings] = [tally("ERROR", "error", "failed"), tally("WARN", "warning", "pending")];
  return el("span", "", count(events.length, "event"), errors, warnings);
}

/** @param {Attachment[]} lines */
function logView(lines) {
  const events = lines.filter(isEvent);
  const caption = events.length > 0 && el("figcaption", "quiet", eventTally(events));
  return el("figure", "", caption, longText("text", logText(lines), 2, 4));
}

/**
 * @param {Attachment[]} attachments
 * @param {boolean} failing Whether the attempt failed. If not, few readers want its events, and they are folded.
 */
function attachmentViews(attachments, failing) {
  /** @type {(Attachment | Attachment[])[]} */
  const blocks = [];
  /** @type {Attachment[]} */
  const events = [];
  for (const attachment of attachments) {
    const previous = blocks.at(-1);
    if (!failing && isEvent(attachment)) events.push(attachment);
    else if (!isLogLine(attachment)) blocks.push(attachment);
    else if (Array.isArray(previous)) previous.push(attachment);
    else blocks.push([attachment]);
  }
  const views = blocks.map((block) => () => (Array.isArray(block) ? logView(block) : fileView(block)));
  return [
    ...longList(views, "attachment"),
    events.length > 0 && foldedUntilOpened(eventTally(events), () => longText("text", logText(events), Infinity, 0)),
  ];
}
