import { describe, expect, it } from 'vitest';
import { EXPERT_TEMPLATE } from '#shared/mql5-template';
import { scanDraft } from './scan';

const scan = (source: string, header = '') =>
  scanDraft({
    name: 'A',
    kind: 'expert',
    description: '',
    source,
    attachments: [
      { file_name: 'Signals.mqh', content: header },
      { file_name: 'data.txt', content: '#import "kernel32.dll"' },
    ],
  });

describe('the scan', () => {
  it.each([
    EXPERT_TEMPLATE,
    '\uFEFF#include <Trade/Trade.mqh>\r\n#include <Math\\Stat\\Normal.mqh> // why\r\n\t#include <Object.mqh>',
    '#include "signals.MQH"\n#resource "data.txt" as string Data\n#define IMPORTANT 1',
  ])('passes %j', (source) => expect(scan(source)).toEqual([]));

  it.each([
    '#import "kernel32.dll"',
    '  #  IMPORT "other.ex5"',
    '#/**/import "a.dll"',
    '#im\\\nport "a.dll"',
    '#im\0port "a.dll"',
    '/* */ #import "a.dll"',
    '#include <WinAPI\\winapi.mqh>',
    '#include <Trade\\..\\..\\..\\config\\accounts.mqh>',
    '#include <Somebody\\Else.mqh>',
    '#include "..\\Signals.mqh"',
    '#include "C:\\Users\\me\\secret.mqh"',
    '#include "data.txt"',
    '#include HEADER',
    '#resource "\\\\Files\\\\secret.txt" as string Secret',
    '#property icon "..\\a.ico"',
    '#property tester_library "a.dll"',
  ])('refuses %j, in the source and in a header', (text) => {
    expect(scan(`int a;\r${text}`)).toMatchObject([{ severity: 'error', file: 'draft.mq5', line: 2 }]);
    expect(scan('int a;', text)).toMatchObject([{ severity: 'error', file: 'Signals.mqh', line: 1 }]);
  });

  it('warns of calls that reach out, and no number of warnings hides an error', () => {
    const findings = scan(`${'WebRequest();\n'.repeat(100)}#import "a.dll"`);
    expect(findings.slice(0, 2)).toMatchObject([
      { severity: 'error', line: 101 },
      { severity: 'warning', line: 1 },
    ]);
  });
});
