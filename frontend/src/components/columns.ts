import type { RouteLocationRaw } from 'vue-router'
import type { Codes } from '@/codes'
import type { Word } from '@/words'

interface Look<Row> {
  /** `prose` wraps; `serial` is a number that people compare digit by digit. */
  as?: 'amount' | 'count' | 'month' | 'time' | 'age' | 'actor' | 'serial' | 'prose' | 'yesNo' | 'actions'
  codes?: Codes
  to?: (row: Row) => RouteLocationRaw | undefined
}

/** One column of a table, or one entry of a list of facts. A field that is also a word needs no label. */
export type Column<Row> = Look<Row> &
  (
    | { field: keyof Row & Word; label?: Word }
    | { field: keyof Row; label: Word }
    | { value: (row: Row) => unknown; label: Word }
    | { slot: string; label: Word }
  )

export const ACTIONS = { slot: 'actions', label: 'actions', as: 'actions' } as const

export const labelOf = <Row>(column: Column<Row>) => (column.label ?? ('field' in column && column.field)) as Word

export function valueOf<Row>(column: Column<Row>, row: Row): unknown {
  if ('field' in column) return row[column.field]
  return 'value' in column ? column.value(row) : undefined
}
