// Bytes as text, since storage holds nothing else.

/** A call takes only so many arguments. */
const chunk = 8192;

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += chunk) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + chunk));
  }
  return btoa(text);
}

export function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}
