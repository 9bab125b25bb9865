/** `#/lesson/transfer/3` is `['lesson', 'transfer', '3']`. */
export function pathOf(hash: string): string[] {
  // A chat app may percent-encode the address, or take in the words and punctuation after it.
  const [own = ''] = hash
    .slice(1)
    .replace(/%[2-7][\da-f]/gi, decodeURIComponent)
    .split(/[^\w/-]/, 1);
  return own.split('/').filter(Boolean);
}
