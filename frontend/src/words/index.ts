/** Every text of the pages is written once, as a pair: Chinese, then English. */
import { createI18n } from 'vue-i18n'
import accounts from './accounts'
import common from './common'
import fields from './fields'
import imports from './imports'
import orders from './orders'
import payments from './payments'
import reconciliation from './reconciliation'
import settings from './settings'
import tasks from './tasks'

export const WORDS = {
  ...accounts,
  ...common,
  ...fields,
  ...imports,
  ...orders,
  ...payments,
  ...reconciliation,
  ...settings,
  ...tasks,
}
export type Word = keyof typeof WORDS
export type Language = 'zh-hans' | 'en'

const catalogue = (side: 0 | 1) => Object.fromEntries(Object.entries(WORDS).map(([word, pair]) => [word, pair[side]!]))
const i18n = createI18n({
  legacy: false,
  locale: 'zh-hans',
  messages: { 'zh-hans': catalogue(0), en: catalogue(1) },
  warnHtmlMessage: false,
})

export const language = i18n.global.locale

/** A `count` chooses between singular and plural. Numbers get separators. */
export function t(word: Word, values: Record<string, string | number> = {}): string {
  const shown = Object.entries(values).map(([name, value]) => [name, value.toLocaleString('en')])
  return i18n.global.t(word, Object.fromEntries(shown), Number(values.count ?? 1))
}

export const inLanguage = ([chinese, english]: readonly [string, string, ...unknown[]]) =>
  language.value === 'en' ? english : chinese
