import { expect, test } from 'vitest'
import { session } from '@/composables/session'
import { formatAmount, formatTime, splitList, sumAmounts, withoutSeparators } from '@/format'

test('an amount beyond the precision of a float keeps every digit', () => {
  expect(formatAmount('9007199254740993.01')).toBe('9,007,199,254,740,993.01')
  expect(formatAmount('-20.00')).toBe('-20.00')
})

test('a typed amount loses its thousands separators, and a decimal comma is not taken for one', () => {
  expect(['1,250,000.50', '50000', '12,50'].map(withoutSeparators)).toEqual(['1250000.50', '50000', '12,50'])
})

test('amounts add up to the fen', () => {
  expect(sumAmounts(['0.10', '0.20'])).toBe('0.30')
  expect(sumAmounts(['9007199254740993.01', '-0.02'])).toBe('9007199254740992.99')
  expect(sumAmounts(['1.00', '-1.05'])).toBe('-0.05')
  expect(sumAmounts([])).toBe('0.00')
})

test("a time is shown in the business zone, whatever the browser's is", () => {
  session.value = { caller: null, csrfToken: '', currency: 'CNY', timeZone: 'Asia/Shanghai' }
  expect(formatTime('2026-07-31T16:30:00Z')).toBe('2026-08-01 00:30:00')
})

test('a pasted list is split at line ends and commas, and a blank one is no list', () => {
  expect(splitList('S1\r\nS2，S3, S4\n')).toEqual(['S1', 'S2', 'S3', 'S4'])
  expect(splitList(' \n')).toBeUndefined()
})
