import { writtenIn } from './written.ts';

/** `link` takes any address that Share gives, or a payload alone. */
function pathOf(link: string): string {
  return /#(?:\/|%2F)(.*)/i.exec(link)?.[1] ?? `s/${link}`;
}

/** The framed page that an element's attributes ask for. */
export function frameAddress(element: Element, site: string, theme: string): string {
  const address = new URL('./?embed', site);
  const options = {
    lang: element.closest('[lang]')?.getAttribute('lang'),
    from: element.getAttribute('from'),
    to: element.getAttribute('to'),
    theme,
  };
  for (const [name, value] of Object.entries(options)) {
    if (value) address.search += `&${name}=${encodeURIComponent(value.trim())}`;
  }
  const [lesson, link, page] = ['lesson', 'link', 'page'].map((name) =>
    element.getAttribute(name)?.trim(),
  );
  const hasText = element.hasAttribute('src') || writtenIn(element) !== '';
  const path = lesson
    ? `lesson/${lesson}`
    : link
      ? pathOf(link)
      : (page ?? (hasText ? 'inline' : 'sandbox'));
  address.hash = `/${path}`;
  return address.href;
}

/** The blogger's own text. The host page fetches it, since the frame may ask no other site. */
export async function ownText(element: Element): Promise<string | undefined> {
  const src = element.getAttribute('src');
  if (src !== null) {
    return fetch(src)
      .then((response) => (response.ok ? response.text() : undefined))
      .catch(() => undefined);
  }
  return writtenIn(element);
}
