import { readFileSync } from 'node:fs';
import { Lexer } from 'marked';
import { expect, test } from 'vitest';
import { FORMS } from './snippets.ts';
import { isLocalHost } from './target.ts';

const elementSnippet = FORMS.HTML.snippet;
const iframeSnippet = FORMS.iframe.snippet;

const lesson = {
  site: 'https://example.org/redis/index.html',
  target: { kind: 'lesson', value: 'watch-abort', step: 0 },
  title: 'A "title" <b>{{ x }}\n\n',
  lang: 'en',
  from: 2,
  to: 9,
};

test('a built-in lesson is embedded by its ID', () => {
  expect(elementSnippet(lesson)).toBe(
    '<script src="https://example.org/redis/embed.js" async></script>\n' +
      '<multi-exec lesson="watch-abort" lang="en" from="2" to="9">\n</multi-exec>',
  );
  expect(iframeSnippet(lesson)).toContain(
    'src="https://example.org/redis/index.html?embed&amp;lang=en&amp;from=2&amp;to=9#/lesson/watch-abort" title="A &quot;title&quot; &lt;b>&#123;&#123; x }} "',
  );
});

test.each([
  [{ kind: 'page', value: 'lab/lost-update' }, 'page="lab/lost-update"', '#/lab/lost-update"'],
  [{ kind: 'link', value: 'v1n1xA' }, 'link="v1n1xA"', '#/s/v1n1xA"'],
])('%j is embedded by its attribute', (target, attribute, hash) => {
  const embedding = { ...lesson, target, from: undefined, to: undefined };
  expect(elementSnippet(embedding)).toContain(`<multi-exec ${attribute} lang="en">`);
  expect(iframeSnippet(embedding)).toContain(`?embed&amp;lang=en${hash}`);
});

test('a transcript stays text in HTML, Markdown and a blog’s templates', () => {
  const snippet = elementSnippet({ ...lesson, transcript: '1> ECHO "</pre>&lt;{{x}}"\n\n*a*\n' });
  expect(snippet).toContain('<pre>1> ECHO "&lt;/pre>&amp;lt;&#123;&#123;x}}"&#10;\n*a*</pre>');
  expect(snippet).not.toContain('lesson=');
  expect(new Set(Lexer.lex(snippet).map(({ type }) => type))).toEqual(new Set(['html']));
});

const run = {
  ...lesson,
  target: { kind: 'link', value: 'v1n1xA' },
  from: undefined,
  to: undefined,
};

test.each([
  ['Hugo', '{{< multi-exec lang="en" >}}\n1> ECHO <a>\n{{< /multi-exec >}}'],
  ['VitePress', '<multi-exec lang="en">\n\n```\n1> ECHO <a>\n```\n\n</multi-exec>'],
])('%s gets a transcript as it is, unless its builder would act on it', (platform, expected) => {
  const { snippet } = FORMS[platform];
  expect(snippet({ ...run, transcript: '1> ECHO <a>\n' })).toBe(expected);
  for (const text of ['{{< x >}}', '```', '<!--@include: ./secret.md-->', '// [!code focus]']) {
    const written = snippet({ ...run, transcript: `1> ECHO "${text}"\n` });
    expect(written).toContain('link="v1n1xA"');
    expect(written).not.toContain('ECHO');
  }
});

test.each(['docs/embedding.md', 'docs/zh-CN/embedding.md'])('%s gives the same forms', (path) => {
  const page = readFileSync(path, 'utf8');
  const embedding = { ...lesson, site: 'https://example.com/multi-exec/' };
  for (const { setup } of [FORMS.Hugo, FORMS.VitePress]) {
    expect(page).toContain(setup.file);
    expect(page).toContain(setup.text(embedding));
  }
  expect(page).toContain(FORMS.Hexo.snippet(embedding).split('<multi-exec')[0]);
});

test('only addresses of this computer count as local', () => {
  const local = ['localhost', 'app.localhost', '127.0.0.1', '127.8.0.2', '0.0.0.0', '[::1]'];
  const others = ['192.168.1.20', 'localhost.example.org', '127.example.org', 'notlocalhost'];
  expect([...local, ...others].filter(isLocalHost)).toEqual(local);
});
