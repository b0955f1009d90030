// Shows the files that a step has attached. An image runs no script, even an SVG; markup is shown as its source.
/* global el, longText */
/* exported fileView, decodedText, isText */

/** The extensions of the media types that are not named after theirs, the usual one first. */
const EXTENSIONS = new Map([
  ["jpeg", ["jpg", "jpeg"]],
  ["svg+xml", ["svg"]],
  ["markdown", ["md"]],
  ["javascript", ["js", "mjs"]],
  ["yaml", ["yaml", "yml"]],
  ["gzip", ["gz", "tgz"]],
  ["plain", ["txt"]],
]);

/** A larger text is shown as it is. */
const MAX_INDENTED_JSON = 2 ** 21;

/** @param {Attachment} file */
function decodedText({ base64 }) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new TextDecoder().decode(bytes);
}

/** @param {Attachment} file */
function isText({ media_type: mediaType }) {
  return /^text\/|[/+-](json|ndjson|xml|yaml)\b/i.test(mediaType) && !/^image\//i.test(mediaType);
}

/** Changes only the white space. Parsed values would lose big numbers and the order of keys. @param {string} json */
function indented(json) {
  if (json.length > MAX_INDENTED_JSON) return json;
  try {
    JSON.parse(json);
  } catch {
    return json;
  }
  let depth = 0;
  const newLine = () => `\n${"  ".repeat(Math.min(depth, 20))}`;
  return json.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|[[{]\s*[\]}]|[[{\]},:]|\s+/g, (token, string) => {
    if (string) return string;
    if (token === "[" || token === "{") {
      depth++;
      return token + newLine();
    }
    if (token === "]" || token === "}") {
      depth--;
      return newLine() + token;
    }
    if (token === ",") return token + newLine();
    return token === ":" ? ": " : token.replace(/\s/g, "");
  });
}

/** The name to save a file under, which ends in an extension of its type. @param {Attachment} file */
function fileName({ name, media_type: mediaType }) {
  const subtype = /\/\s*(?:x-)?([^;\s]*)/.exec(mediaType.toLowerCase())?.[1] ?? "";
  const extensions = EXTENSIONS.get(subtype) ?? /(?<=^|\+)[a-z\d]{2,5}$/.exec(subtype) ?? [];
  const own = /\.([a-z][a-z\d]{0,4})$/i.exec(name)?.[1]?.toLowerCase() ?? "";
  // Text goes by many extensions, such as `.log` and `.har`, but the `.com` of a screenshot's name is none.
  const fits = mediaType.toLowerCase().startsWith("image/") ? extensions.includes(own) : own;
  return (name || "attachment") + (fits || !extensions[0] ? "" : `.${extensions[0]}`);
}

/** @param {Attachment} file */
function saveLink(file) {
  // As a stream of bytes, no browser opens it as a page.
  const href = `data:application/octet-stream;base64,${file.base64}`;
  return Object.assign(el("a", "", file.name || "attachment"), { href, download: fileName(file) });
}

/** @param {Attachment} file */
function fileSize({ base64 }) {
  const bytes = (base64.length / 4) * 3 - base64.slice(-2).replace(/[^=]/g, "").length;
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_500 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** The top of an image, which opens over the page at its full size. @param {Attachment} file @param {string} type */
function imageView(file, type) {
  const image = () => Object.assign(el("img", ""), { src: `data:${type};base64,${file.base64}`, alt: file.name });
  const preview = Object.assign(el("button", "preview", image()), { title: "Show at full size" });
  preview.onclick = () => {
    const close = el("button", "", "Close");
    const picture = Object.assign(el("div", "picture", image()), { tabIndex: 0, autofocus: true });
    const viewer = el("dialog", "viewer", el("div", "line", saveLink(file), close), picture);
    viewer.ariaLabel = file.name || "Image";
    viewer.onclick = ({ target }) => {
      if (target === viewer || target === close) viewer.close();
    };
    viewer.onclose = () => viewer.remove();
    document.body.appendChild(viewer).showModal();
  };
  return preview;
}

/** @param {Attachment} file */
function fileView(file) {
  const type = file.media_type;
  const figure = el("figure", "", el("figcaption", "quiet", saveLink(file), ` · ${fileSize(file)}`));
  const image = /^image\/[\w.+-]+/i.exec(type);
  if (image) figure.append(imageView(file, image[0]));
  else if (/[/+]json\b/i.test(type)) figure.append(longText("text", indented(decodedText(file)), 8, 0));
  else if (isText(file)) figure.append(longText("text", decodedText(file), 2, 4));
  return figure;
}
