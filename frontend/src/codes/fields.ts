import { inLanguage, t, type Word, WORDS } from '@/words'
import { GATEWAY_LIMITS, GATEWAY_SETTINGS } from './settings'
import type { Codes } from '.'

const GATEWAY_FIELDS: Codes = { ...GATEWAY_SETTINGS, ...GATEWAY_LIMITS }

/** The label of a field that the server names, such as `payees.0.payeeCard` or `pay_open_bank`, if it has one. */
export function fieldName(path: string): string {
  const name = path.replace(/.*\./, '').replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase())
  if (Object.hasOwn(WORDS, name)) return t(name as Word)
  return Object.hasOwn(GATEWAY_FIELDS, name) ? inLanguage(GATEWAY_FIELDS[name]!) : path
}
