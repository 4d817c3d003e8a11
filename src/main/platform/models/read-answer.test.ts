import { describe, expect, it } from 'vitest';
import { decisionSchema } from '#shared/autopilot';
import { buy, hold, manage } from '../../../../tests/support/decisions';
import { readAnswer } from './read-answer';

const BUY = JSON.stringify(buy());
const SELL = JSON.stringify(buy({ side: 'sell', stop_loss: 1.105 }));
const read = (text: string) => readAnswer(text, { schema: decisionSchema, givens: { symbol: 'EURUSD' } });
const opening = (order: string) =>
  `{"reasoning":"The pullback held.","action":"open","confidence":0.5,"order":{${order}}}`;
const managing = (change: string) =>
  `{"reasoning":"Nothing to do.","action":"manage","confidence":0.5,"changes":[{"trade_id":"t",${change}}]}`;
const MARKET_BUY = '"side":"buy","order_type":"market"';

describe('a decision is read', () => {
  it.each([
    ['in a code fence', `\`\`\`json\n${BUY}\n\`\`\``],
    ['inside a sentence', `It's a 5" move, so {briefly} here it is: ${BUY} Good luck!`],
    ['after thinking that holds another', `<think>Perhaps ${SELL}, or {"a</think>\n${BUY}`],
    ['after thinking that the template opened', `Perhaps ${SELL}.\n</think>\n\n${BUY}`],
    ['with numbers as text', BUY.replace('0.5', '"0.5"').replace('1.0951', '" 1.0951"')],
    ['with empty fields left out', opening(`${MARKET_BUY},"stop_loss":1.0951`)],
    ['with empty text for a level', opening(`${MARKET_BUY},"stop_loss":1.0951,"take_profit":""`)],
    ['in capitals, with a trailing comma', opening('"side":"BUY","order_type":"Market","stop_loss":1.0951,')],
    ['with a field too many', BUY.replace('{', '{"symbol":"EURUSD",')],
  ])('%s', (_name, text) => {
    expect(read(text)).toEqual({ value: buy() });
  });

  it('with braces, quotes and a line break in its reasoning', () => {
    const reasoning = 'A "}" and {a: 1},\nthen ```.';
    const text = JSON.stringify(hold({}, { reasoning })).replace('\\n', '\n');
    expect(read(text)).toEqual({ value: hold({}, { reasoning }) });
  });

  it('with a remark too many, and without the fields that it was not asked for', () => {
    const { playbook_id: _playbook, ...asked } = buy();
    const form = decisionSchema.omit({ playbook_id: true });
    const text = JSON.stringify({ ...asked, mood: 'calm' });
    expect(readAnswer(text, { schema: decisionSchema, form })).toEqual({ value: buy() });
  });

  it('with an empty order, and null for a list', () => {
    const text = JSON.stringify({ ...hold(), order: { side: null }, changes: null, wake: null });
    expect(read(text)).toEqual({ value: hold() });
  });

  it.each(['', ',"stop_loss":""', ',"stop_loss":"null"'])('with no stop, never 0, from a change with "%s"', (stop) => {
    expect(read(managing(`"action":"modify","take_profit":1.2${stop}`))).toEqual({
      value: manage({ trade_id: 't', action: 'modify', take_profit: 1.2, stop_loss: null }),
    });
  });
});

describe('nothing is read from', () => {
  it.each([
    ['two objects', `${BUY} or rather ${SELL}`, /2 JSON objects/],
    ['two in a list', `[${BUY},${BUY}]`, /2 JSON objects/],
    ['a second one that is not JSON', `${BUY} No: {action: 'hold'}`, /2 JSON objects/],
    ['a whole one and a cut one', `${BUY} No: ${SELL.slice(0, 50)}`, /not complete/],
    ['thinking alone', `<think>${BUY}</think>`, /only thinking/],
    ['thinking that never ends', `<think>${BUY}`, /only thinking/],
    ['a draft in Mistral’s thinking', `[THINK]Draft: ${BUY} No.[/THINK]I will hold.`, /no JSON object/],
    ['a draft in a thought', `<thought>Draft: ${BUY} No.</thought>I will hold.`, /no JSON object/],
    ['one with second thoughts that are cut', `${BUY}\n<think>Wait, that is wrong, I`, /middle of its thinking/],
    ['a cut list', `[${BUY}, `, /list is not complete/],
    ['another symbol', BUY.replace('{', '{"symbol":"GBPUSD",'), /symbol can only be EURUSD/],
    ['a size beside a whole order', BUY.replace('"side"', '"volume":0.01,"side"'), /order\.volume is not a field/],
    ['two sides', opening(`${MARKET_BUY},"stop_loss":1.09,"side":"sell"`), /side twice/],
    ['an entry with no stop', opening(MARKET_BUY), /^order\.stop_loss is missing/],
    ['an empty stop', opening(`${MARKET_BUY},"stop_loss":""`), /^order\.stop_loss is ""/],
    ['a stop with a comma', opening(`${MARKET_BUY},"stop_loss":"1,095"`), /^order\.stop_loss is "1,095"/],
    ['a bare stop with a comma', opening(`${MARKET_BUY},"stop_loss":1,095`), /not valid near/],
    ['a stop in pips', opening(`${MARKET_BUY},"stop_loss":"20 pips"`), /^order\.stop_loss/],
    ['an entry with no side', opening('"order_type":"market","stop_loss":1.09'), /^order\.side is missing/],
    ['another word for a side', opening('"side":"long","order_type":"market","stop_loss":1.09'), /side is "long"/],
    ['a target under another name', opening(`${MARKET_BUY},"stop_loss":1.09,"tp":1.2`), /order\.tp .*take_profit/],
    ['a size under another name', managing('"action":"close","lots":0.1'), /changes\.0\.lots is not a field/],
    ['endless nesting', `{"a":${'['.repeat(100_000)}`, /nested more than 32/],
  ])('%s', (_name, text, message) => {
    expect(read(text)).toEqual({ failure: 'malformed', message: expect.stringMatching(message) });
  });

  it('a decision that is cut anywhere, at either end', () => {
    const pieces = [...BUY].flatMap((_, at) => [BUY.slice(0, at), BUY.slice(at + 1)]);
    expect(pieces.filter((piece) => 'value' in read(piece))).toEqual([]);
  });
});
