<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { DETAIL_STATUSES } from '@/codes/payments'
import { REVERSAL_STATUSES } from '@/codes/reconciliation'
import { type Column, FactList, PagedTable, PageHeading, PagePanel, WhenLoaded } from '@/components'
import { pollWhile } from '@/composables/polling'
import { usePages } from '@/composables/usePages'
import { useRead } from '@/composables/useRead'
import { toPayment } from '@/links'
import { t } from '@/words'
import { PROPOSAL_COLUMNS } from './columns'
import DecideActions from './DecideActions.vue'

const { id } = defineProps<{ id: number }>()
const reversal = useRead('/reversals/{id}', () => ({ id }))
const items = usePages('/reversals/{id}/items', () => ({ id }), { enabled: () => reversal.data })
pollWhile(() => reversal.data?.decision === 'CONFIRMED' && !reversal.data.finishedAt)

const facts = PROPOSAL_COLUMNS.toSpliced(-1, 0, { field: 'decidedBy', as: 'actor' })
const columns: Column<Schemas['ReversalItem']>[] = [
  { field: 'serial', as: 'serial', to: ({ detailId }) => toPayment(detailId) },
  { field: 'amount', as: 'amount' },
  { field: 'status', label: 'reversals', codes: REVERSAL_STATUSES },
  { field: 'detailStatus', codes: DETAIL_STATUSES },
  { field: 'bankMessage', label: 'note', as: 'prose' },
]
</script>

<template>
  <WhenLoaded v-slot="{ data }" :reading="reversal">
    <PageHeading
      :title="t('reversalNumber', { number: id })"
      :parent="{ title: t('reversals'), to: '/reconciliation/reversals' }"
    >
      <template #actions><DecideActions kind="reversals" :proposal="data" /></template>
    </PageHeading>
    <FactList class="panel padded" :row="data" :facts :across="3" />
    <PagePanel><PagedTable :pages="items" :columns /></PagePanel>
  </WhenLoaded>
</template>
