<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { nameOf } from '@/codes'
import { DETAIL_STATUSES } from '@/codes/payments'
import { BREAK_KINDS, RESOLUTIONS } from '@/codes/reconciliation'
import { type Column, FactList, PagedTable, PageHeading, PagePanel, WhenLoaded } from '@/components'
import { usePages } from '@/composables/usePages'
import { useRead } from '@/composables/useRead'
import { toPayment } from '@/links'
import SettleAction from '@/pages/payments/SettleAction.vue'
import { t } from '@/words'
import { ENTRY_COLUMNS } from './columns'
import ResolveAction from './ResolveAction.vue'

const { id } = defineProps<{ id: number }>()
const shown = useRead('/breaks/{id}', () => ({ id }))
const entries = usePages('/breaks/{id}/entries', () => ({ id }), { enabled: () => shown.data })

const facts: Column<Schemas['Break']>[] = [
  { field: 'reference', label: 'serial', as: 'serial', to: ({ detailId }) => toPayment(detailId) },
  {
    field: 'batchNo',
    as: 'serial',
    to: ({ orderId, batchId }) => (orderId ? `/orders/${orderId}?batch=${batchId}` : undefined),
  },
  { field: 'detailStatus', codes: DETAIL_STATUSES },
  { field: 'openedAt', as: 'time' },
  { field: 'detailAmount', as: 'amount' },
  { field: 'amount', label: 'breakAmount', as: 'amount' },
  { field: 'recoveredAmount', as: 'amount' },
  { field: 'evidence' },
]
const ending: Column<Schemas['Break']>[] = [
  { field: 'resolution', codes: RESOLUTIONS },
  { field: 'resolvedBy', label: 'actor', as: 'actor' },
  { field: 'resolvedAt', label: 'time', as: 'time' },
  { field: 'note' },
]
</script>

<template>
  <WhenLoaded v-slot="{ data }" :reading="shown">
    <PageHeading :title="nameOf(BREAK_KINDS, data.kind)" :parent="{ title: t('breaks'), to: '/reconciliation/breaks' }">
      <template #actions>
        <SettleAction
          :choice="{ serials: [data.reference] }"
          :look="undefined"
          :offered="
            !data.resolvedAt && data.detailId !== null && ['NOT_AT_BANK', 'CONFLICTING_ENTRIES'].includes(data.kind)
          "
        />
        <ResolveAction :breaks="[data]" whole-batch :offered="!data.resolvedAt" />
        <ResolveAction :breaks="[data]" look="primary" :offered="!data.resolvedAt" />
      </template>
    </PageHeading>
    <FactList class="panel padded" :row="data" :facts="data.resolvedAt ? [...facts, ...ending] : facts" />
    <PagePanel :title="t('whatTheBankSaid')"><PagedTable :pages="entries" :columns="ENTRY_COLUMNS" /></PagePanel>
  </WhenLoaded>
</template>
