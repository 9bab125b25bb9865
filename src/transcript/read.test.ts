import { describe, expect, it } from 'vitest';
import { LANGUAGES } from '../language.ts';
import { describeProblem } from '../messages/describe-lesson.ts';
import { readTranscript, TranscriptReader } from './read.ts';

const actionsOf = (text) => readTranscript(text).actions.map(({ action }) => action);

describe('readTranscript', () => {
  it('reads commands with their lines and replies', () => {
    const text = '# note\n1> MGET a "b c"\n1) "1"\n\n2) (nil)\n2> PING';
    expect(readTranscript(text, 10)).toEqual({
      problems: [],
      actions: [
        {
          action: { kind: 'command', client: 1, argv: ['MGET', 'a', 'b c'], text: 'MGET a "b c"' },
          line: 11,
          reply: { line: 12, text: '1) "1"\n2) (nil)' },
        },
        { action: { kind: 'command', client: 2, argv: ['PING'], text: 'PING' }, line: 15 },
      ],
    });
  });

  it('reads every directive', () => {
    expect(actionsOf('@wait 150\n@idle 3\n@expire "a b"\n@disconnect 1\n@cancel 6')).toEqual([
      { kind: 'wait', ms: 150 },
      { kind: 'wait', ms: 3, idle: true },
      { kind: 'expire', key: 'a b' },
      { kind: 'disconnect', client: 1 },
      { kind: 'cancel', client: 6 },
    ]);
  });

  it('gives a late reply to the action that brings it', () => {
    const { actions } = readTranscript(
      '2> BLPOP q 0\n1> RPUSH q a\n(integer) 1\n2<\n1) "q"\n2) "a"',
    );
    expect(actions[1].reply.text).toBe('(integer) 1');
    expect(actions[1].late).toEqual([{ client: 2, line: 5, text: '1) "q"\n2) "a"' }]);
  });

  it('keeps overlapping pipelines apart', () => {
    const text = '@pipeline 1\n1> A\n3> B\n@pipeline 2\n2> C\n1> D\n@end 1\n1> E\n2> F\n@end';
    expect(actionsOf(text).map(({ pipeline }) => pipeline)).toEqual([
      'first',
      undefined,
      'first',
      'rest',
      undefined,
      'rest',
    ]);
  });

  it('reads text as people save and type it', () => {
    const messy = '\ufeff１＞\u00a0SET\u3000a\u200b "x\u3000y"  \r\n\t@WAIT\u00a05ms\r2>GET\ta';
    expect(actionsOf(messy)).toEqual(actionsOf('1> SET a "x\u3000y"\n@wait 5\n2> GET a'));
  });

  it.each([
    ['SET a 1', 1, 'stray-text'],
    ['1> PING\n@wait 5\nPONG', 3, 'stray-text'],
    ['1> SET a "b\nOK', 1, 'quotes'],
    ['1> SET a “b c”', 1, 'curly-quote'],
    ['7> PING\nPONG', 1, 'client-number'],
    ['@disconnect 0', 1, 'client-number'],
    ['@sleep 5', 1, 'unknown-directive'],
    ['@wait 1.5', 1, 'directive-usage'],
    ['@wait 99999999999999999999', 1, 'directive-usage'],
    ['@expire a b', 1, 'directive-usage'],
    ['@end', 1, 'stray-end'],
    ['2<\n(nil)', 1, 'stray-late-reply'],
    ['\n@pipeline 1\n1> PING', 2, 'pipeline-not-ended'],
    ['@pipeline 1\n@pipeline 1\n@end', 2, 'pipeline-already-open'],
    ['@pipeline 1\n@pipeline 2\n@end\n@end', 3, 'ambiguous-end'],
  ])('reports %j at line %i as %s', (text, line, cause) => {
    const { problems } = readTranscript(text);
    expect(problems).toMatchObject([{ line, cause }]);
    for (const language of LANGUAGES) {
      expect(describeProblem(problems[0], language)).not.toContain('undefined');
    }
  });
});

describe('the start of a run', () => {
  it('is read from the lines before the first action', () => {
    const reader = new TranscriptReader();
    reader.read('@seed -7\n@date 2025-06-01T12:00:00Z\n1> PING', 1);
    expect([reader.start, reader.finish()]).toEqual([{ seed: -7, time: 1_748_779_200_000 }, []]);
  });

  it.each([
    ['1> PING\n@seed 1', 'late-start'],
    ['@seed 1.5', 'directive-usage'],
    ['@date 2025-02-30T00:00:00Z', 'directive-usage'],
    ['@date 2025-06-01 12:00', 'directive-usage'],
    ['@date 1969-01-01T00:00:00Z', 'directive-usage'],
  ])('refuses %j', (text, cause) => {
    expect(readTranscript(text).problems).toMatchObject([{ cause }]);
  });
});
