import { expect, test } from 'vitest'
import { codeOf, nameOf } from '@/codes'
import { ORDER_STATUSES } from '@/codes/orders'
import { language, t, WORDS } from '@/words'

const placeholders = (text: string) => new Set(text.match(/{\w+}/g))

test('no word is defined in two files', () => {
  const files = import.meta.glob<object>(['../words/*.ts', '!**/index.ts'], { eager: true, import: 'default' })
  const words = Object.values(files).flatMap(Object.keys)
  expect(words.filter((word, index) => words.indexOf(word) !== index)).toEqual([])
})

test('both languages of a word take the same values', () => {
  for (const [word, [chinese, english]] of Object.entries(WORDS)) {
    expect(placeholders(english!), word).toEqual(placeholders(chinese!))
  }
})

test('a count gets separators, and its plural in English', () => {
  language.value = 'en'
  expect([1, 370_000].map((count) => t('countOfPayments', { count }))).toEqual(['1 payment', '370,000 payments'])
  language.value = 'zh-hans'
  expect(t('countOfPayments', { count: 370_000 })).toBe('370,000 笔')
})

test('a status from a newer server is shown as unrecognised, with its value', () => {
  expect(nameOf(ORDER_STATUSES, 'ESCROWED')).toBe('未识别（ESCROWED）')
  expect(codeOf(ORDER_STATUSES, 'ESCROWED')[2]).toBe('unknown')
})
