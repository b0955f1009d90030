// Shows what a step has attached.
/* global el */
/* exported attachment */

/** An image runs no script, even an SVG; markup is shown as its source. @param {Attachment} file */
function attachment({ name, media_type: mediaType, base64 }) {
  const save = el("a", "", name || "attachment");
  Object.assign(save, { href: `data:application/octet-stream;base64,${base64}`, download: name || "attachment" });
  const isText = /^text\/|[/+](json|xml|yaml)\b/i.test(mediaType);
  // A line of the log has no name, and needs no caption.
  const figure = el("figure", "", (name || !isText) && el("figcaption", "quiet", save));
  const image = /^image\/[\w.+-]+/i.exec(mediaType);
  if (image) {
    figure.append(Object.assign(el("img", ""), { src: `data:${image[0]};base64,${base64}`, alt: name }));
  } else if (isText) {
    figure.append(el("pre", "", new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)))));
  }
  return figure;
}
