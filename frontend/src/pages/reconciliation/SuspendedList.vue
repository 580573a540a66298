<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { SETTLED_AS } from '@/codes/reconciliation'
import { ACTIONS, type Column, PagedTable, PagePanel } from '@/components'
import { usePages } from '@/composables/usePages'
import { paymentColumns } from '@/pages/payments/columns'
import { t } from '@/words'
import { PROPOSAL_COLUMNS } from './columns'
import DecideActions from './DecideActions.vue'

const settlements = usePages('/settlements', () => ({}), { name: 'Settlement', limit: 5 })
const payments = usePages('/details', () => ({ status: ['SUSPENDED' as const] }))

const settlementColumns: Column<Schemas['Settlement']>[] = [
  ...PROPOSAL_COLUMNS,
  { field: 'outcome', label: 'evidenceShows', codes: SETTLED_AS },
  ACTIONS,
]
const columns = paymentColumns({
  field: 'orderNo',
  as: 'serial',
  to: ({ orderId, batchId }) => `/orders/${orderId}?batch=${batchId}&state=unknown#records`,
})
</script>

<template>
  <PagePanel v-if="settlements.data?.length || settlements.problem" :title="t('settlements')">
    <PagedTable :pages="settlements" :columns="settlementColumns">
      <template #actions="{ row }"><DecideActions kind="settlements" :proposal="row" look="link" /></template>
    </PagedTable>
  </PagePanel>
  <PagePanel :title="t('unknownPayments')" :hint="t('suspendedHint')">
    <PagedTable :pages="payments" :columns empty="noneSuspended" />
  </PagePanel>
</template>
