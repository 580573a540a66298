import type { Schemas } from '@/api/types'
import { BILL_STATUSES } from '@/codes/accounts'
import type { Column } from '@/components'

export type Bill = Schemas['Bill']

/** Both sides' amounts of one month, and its status. */
export const BILL_FIGURES: Column<Bill | Schemas['ReviewedBill']>[] = [
  { field: 'month', as: 'month' },
  { field: 'rent', as: 'amount' },
  { field: 'preRent', as: 'amount' },
  { field: 'deductionAmount', as: 'amount' },
  { field: 'paidAmount', as: 'amount' },
  { field: 'currentPaymentAmount', as: 'amount' },
  { field: 'paymentStatus', label: 'status', codes: BILL_STATUSES },
]
