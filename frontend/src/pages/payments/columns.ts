import type { Schemas } from '@/api/types'
import { nameOf } from '@/codes'
import { DETAIL_REASONS, DETAIL_STATUSES } from '@/codes/payments'
import type { Column } from '@/components'
import { toAccountOf, toOrder, toPayment } from '@/links'
import { t } from '@/words'

export type Payment = Schemas['Detail']

export function whyOf({ reason, bankMessage, paused, status }: Payment): string {
  if (paused && status === 'WAIT_PUSH') return t('paused')
  if (reason === 'NO_ANSWER') return nameOf(DETAIL_REASONS, reason)
  return [reason && nameOf(DETAIL_REASONS, reason), bankMessage].filter(Boolean).join(' · ')
}

export const ORDER_LINK: Column<Payment> = { field: 'orderNo', as: 'serial', to: (payment) => toOrder(payment.orderId) }

export const BILL_COLUMNS: Column<Payment>[] = [
  { field: 'stationNo', to: (payment) => toAccountOf(payment.scopeId) },
  { field: 'month', as: 'month' },
]

/** The columns of any list of payments; `context` says what each is for. */
export const paymentColumns = (...context: Column<Payment>[]): Column<Payment>[] => [
  { field: 'serial', as: 'serial', to: (payment) => toPayment(payment.id) },
  ...context,
  { field: 'payeeName', as: 'prose' },
  { field: 'payeeCard', as: 'serial' },
  { field: 'amount', as: 'amount' },
  { field: 'status', codes: DETAIL_STATUSES },
  { value: whyOf, label: 'note', as: 'prose' },
]
