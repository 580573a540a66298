import { session } from '@/composables/session'
import { language, t } from '@/words'

const AMOUNTS = new Intl.NumberFormat('en', { minimumFractionDigits: 2 })
const COUNTS = new Intl.NumberFormat('en')
const AGE_UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const

/** Intl reads a decimal string exactly; an amount is never a float. */
export const formatAmount = (amount: string) => AMOUNTS.format(amount as `${number}`)
export const formatCount = (count: number) => COUNTS.format(count)
export const formatMonth = (month: string) => `${month.slice(0, 4)}-${month.slice(-2)}`

/** As people copy it from a page or a sheet. Commas that do not mark thousands stay, for the server to refuse. */
export const withoutSeparators = (amount: string) =>
  /^\d{1,3}(,\d{3})+(\.\d+)?$/.test(amount) ? amount.replaceAll(',', '') : amount

/** Of an amount from the API, which always has two decimals. */
export const toFen = (amount: string) => BigInt(amount.replace('.', ''))

export function sumAmounts(amounts: string[]): string {
  const fen = amounts.reduce((sum, amount) => sum + toFen(amount), 0n)
  const digits = String(fen < 0n ? -fen : fen).padStart(3, '0')
  return `${fen < 0n ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`
}

/** In the business time zone. Swedish happens to write 2026-08-01 09:30:00. */
export const formatTime = (time: string | number) =>
  new Date(time).toLocaleString('sv-SE', { timeZone: session.value?.timeZone })

export const thisMonth = () => formatTime(Date.now()).slice(0, 7).replace('-', '')

export function formatAge(since: string): string {
  const elapsed = Math.max(0, Date.now() - Date.parse(since))
  const [unit, length] = AGE_UNITS.find(([, length]) => elapsed >= length) ?? AGE_UNITS[2]
  const words = new Intl.NumberFormat(language.value, { style: 'unit', unit, unitDisplay: 'short' })
  return elapsed < length ? `< ${words.format(1)}` : words.format(Math.floor(elapsed / length))
}

/** Whoever acted: a person's login, a service's token, or Roofpay itself. */
export function formatActor(name: string): string {
  if (name === 'system') return t('system')
  return name.startsWith('token:') ? t('service', { name: name.slice('token:'.length) }) : name
}

/** The entries of a pasted list; nothing if it is blank. */
export const splitList = (text: string) => text.match(/[^\s,，;；、]+/g) ?? undefined
