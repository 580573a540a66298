import { inLanguage } from '@/words'

/** How a state looks. Each tone has its own icon, so that colour is never the only sign. */
export type Tone = 'good' | 'busy' | 'waiting' | 'paused' | 'warning' | 'bad' | 'unknown' | 'plain'
export type Code = readonly [chinese: string, english: string, tone?: Tone]

/** Words for the values of one field. Typed by the schema, so a new value on the server fails the type check. */
export type Codes<Value extends string | null | undefined = string> = Record<Exclude<Value & string, ''>, Code>

/** A value that these pages do not know is shown as it came, and never as some other state. */
export const codeOf = (codes: Codes, value: string): Code =>
  codes[value] ?? [`未识别（${value}）`, `Unrecognised (${value})`, 'unknown']

export const nameOf = (codes: Codes, value: string) => inLanguage(codeOf(codes, value))
