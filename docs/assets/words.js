// Shared by the pages and the search worker.

/** Only the letters, digits and signs of arithmetic, so that a name is found however it was typed or pasted. */
const plainWords = (text) => (text.toLowerCase().match(/[\p{L}\p{N}]+|[+*/]/gu) ?? []).join(" ");
