import type { Schemas } from '@/api/types'
import { BANK_SAYS, DECISIONS } from '@/codes/reconciliation'
import { GATEWAY_KINDS } from '@/codes/settings'
import type { Column } from '@/components'
import { toOrder } from '@/links'
import { t } from '@/words'

export type Proposal = Schemas['Reversal'] | Schemas['Settlement'] | Schemas['Explanation']

export const ENTRY_COLUMNS: Column<Schemas['BankEntry']>[] = [
  { field: 'bookedOn' },
  { value: (entry) => entry.reference || entry.batchNo, label: 'serial', as: 'serial' },
  { field: 'says', label: 'kind', codes: BANK_SAYS },
  { field: 'amount', as: 'amount' },
  { field: 'payeeName', as: 'prose' },
  { field: 'payeeCard', as: 'serial' },
  { field: 'bankReference', as: 'serial' },
  { field: 'reason', label: 'note', as: 'prose' },
]

export const PROPOSAL_COLUMNS: Column<Proposal>[] = [
  { field: 'orderNo', as: 'serial', to: (proposal) => toOrder(proposal.orderId) },
  { field: 'count', label: 'paymentCount', as: 'count' },
  { field: 'amount', as: 'amount' },
  { field: 'decision', label: 'status', codes: DECISIONS },
  { field: 'proposedBy', as: 'actor' },
  { field: 'reason', as: 'prose' },
]

/** A fetched statement is named after its gateway's kind, which tells people nothing. */
export const statementName = ({ name }: Schemas['Statement']) =>
  name.split(' ')[0]! in GATEWAY_KINDS ? t('fetchedStatement') : name

export const periodOf = ({ periodFrom, periodTo }: Schemas['Statement']) =>
  periodFrom === periodTo ? periodFrom : `${periodFrom ?? ''} – ${periodTo ?? ''}`

export const isBeingRead = (statement: Schemas['Statement']) => ['READING', 'MATCHING'].includes(statement.status)
