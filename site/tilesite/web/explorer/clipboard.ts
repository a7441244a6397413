/**
 * Says whether the browser allowed it. Safari allows it only during the click itself, so it is
 * handed the text as a promise. Firefox before 127 takes only the text itself.
 */
export async function toClipboard(text: Promise<string>): Promise<boolean> {
  const blob = text.then((done) => new Blob([done], { type: "text/plain" }));
  // The caller hears of a failure from `text` itself.
  blob.catch(() => {});
  try {
    if (typeof ClipboardItem === "undefined") await navigator.clipboard.writeText(await text);
    else await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}
