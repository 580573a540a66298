<script setup lang="ts">
/** The second person's answer to a settlement, an explanation or a reversal. */
import { computed } from 'vue'
import { SETTLED_AS } from '@/codes/reconciliation'
import { ActionButton, AmountSummary, type Column, FactList } from '@/components'
import { caller } from '@/composables/session'
import type { Proposal } from './columns'
import SettledPayments from './SettledPayments.vue'

const { kind, proposal } = defineProps<{
  kind: 'settlements' | 'explanations' | 'reversals'
  proposal: Proposal
  look?: 'small' | 'link'
}>()

const WARNINGS = {
  settlements: 'confirmSettlementExplained',
  explanations: 'confirmExplanationExplained',
  reversals: 'confirmReversalExplained',
} as const

const undecided = computed(() => proposal.decision === 'PROPOSED')
const outcome: Column<Proposal> = {
  value: (each) => 'outcome' in each && each.outcome,
  label: 'evidenceShows',
  codes: SETTLED_AS,
}
const serials: Column<Proposal> = {
  value: (each) => 'serials' in each && each.serials.join(' ') + (each.count > each.serials.length ? ' …' : ''),
  label: 'serial',
  as: 'prose',
}
const facts: Column<Proposal>[] = [
  { field: 'proposedBy', as: 'actor' },
  ...(kind === 'settlements' ? [outcome] : []),
  ...(kind === 'explanations' ? [serials] : []),
  { field: 'reason', label: 'proposedBecause', as: 'prose' },
]
</script>

<template>
  <ActionButton
    label="decline"
    explain="declineExplained"
    needs="PAY"
    :look
    :offered="undecided"
    :submit="(api, reason) => api.post(`/${kind}/{id}/decline`, { id: proposal.id }, { reason })"
  />
  <ActionButton
    label="secondPersonConfirm"
    :explain="WARNINGS[kind]"
    needs="PAY"
    :look="look ?? 'primary'"
    :offered="undecided && proposal.proposedBy !== caller?.name"
    :submit="(api, reason) => api.post(`/${kind}/{id}/confirm`, { id: proposal.id }, { reason })"
  >
    <AmountSummary :count="proposal.count" :amount="proposal.amount" />
    <SettledPayments v-if="'outcome' in proposal" :settlement="proposal" />
    <FactList :row="proposal" :facts :across="2" />
  </ActionButton>
</template>
