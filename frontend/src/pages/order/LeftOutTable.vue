<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { LEFT_OUT_REASONS } from '@/codes/orders'
import { CodeSelect, type Column, PagedTable, PagePanel } from '@/components'
import { useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { toAccountOf } from '@/links'
import { t } from '@/words'
import type { Order } from './order'

type LeftOut = Schemas['LeftOut']

const { order } = defineProps<{ order: Order }>()
const filters = useFilters<{ reason: keyof typeof LEFT_OUT_REASONS }>('reason')
const entries = usePages('/payment-orders/{id}/left-out', () => ({ id: order.id, ...filters }))

const where: Column<LeftOut>[] =
  order.kind === 'BILLS'
    ? [
        { field: 'stationNo', to: (entry) => toAccountOf(entry.scopeId) },
        { field: 'month', as: 'month' },
      ]
    : [{ field: 'row' }, { field: 'column' }]
const columns: Column<LeftOut>[] = [
  ...where,
  { field: 'reason', codes: LEFT_OUT_REASONS },
  { field: 'message', label: 'note', as: 'prose' },
]
</script>

<template>
  <PagePanel>
    <template #filters>
      <CodeSelect v-model="filters.reason" :codes="LEFT_OUT_REASONS" :filter="t('reason')" />
    </template>
    <PagedTable :pages="entries" :columns empty="nothingMatches" />
  </PagePanel>
</template>
