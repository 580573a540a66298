<script setup lang="ts">
import { ref } from 'vue'
import type { Schemas } from '@/api/types'
import { nameOf } from '@/codes'
import { DETAIL_STATUSES } from '@/codes/payments'
import { BREAK_KINDS, RESOLUTIONS } from '@/codes/reconciliation'
import { ACTIONS, CodeSelect, type Column, PagedTable, PagePanel } from '@/components'
import { can } from '@/composables/session'
import { asId, useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { toBreak, toPayment } from '@/links'
import { t } from '@/words'
import { PROPOSAL_COLUMNS } from './columns'
import DecideActions from './DecideActions.vue'
import ResolveAction from './ResolveAction.vue'

type Break = Schemas['Break']

const filters = useFilters<{ kind: Break['kind']; orderId: string; resolved: string }>('kind', 'orderId', 'resolved')
const breaks = usePages('/breaks', () => ({
  kind: filters.kind,
  orderId: asId(filters.orderId),
  open: !filters.resolved,
}))
const explanations = usePages('/explanations', () => ({ decision: 'PROPOSED' as const }), {
  name: 'Explanation',
  limit: 5,
})
const chosen = ref<Break[]>([])

const columns: Column<Break>[] = [
  { value: ({ kind }) => nameOf(BREAK_KINDS, kind), label: 'kind', to: ({ id }) => toBreak(id) },
  {
    value: (each) => each.reference || each.batchNo,
    label: 'serial',
    as: 'serial',
    to: ({ detailId }) => toPayment(detailId),
  },
  { field: 'detailStatus', codes: DETAIL_STATUSES },
  { field: 'detailAmount', as: 'amount' },
  { field: 'amount', label: 'breakAmount', as: 'amount' },
  { field: 'openedAt', as: 'time' },
  { field: 'resolution', codes: RESOLUTIONS },
]
const explanationColumns: Column<Schemas['Explanation']>[] = [...PROPOSAL_COLUMNS, ACTIONS]
</script>

<template>
  <PagePanel v-if="explanations.data?.length || explanations.problem" :title="t('explanationsToConfirm')">
    <PagedTable :pages="explanations" :columns="explanationColumns">
      <template #actions="{ row }"><DecideActions kind="explanations" :proposal="row" look="link" /></template>
    </PagedTable>
  </PagePanel>
  <PagePanel>
    <template #filters>
      <CodeSelect v-model="filters.kind" :codes="BREAK_KINDS" :filter="t('kind')" />
      <el-checkbox :model-value="Boolean(filters.resolved)" @change="filters.resolved = $event ? 'yes' : undefined">
        {{ t('showResolved') }}
      </el-checkbox>
      <el-button v-if="filters.orderId" link type="primary" @click="filters.orderId = undefined">
        {{ t('showAllOrders') }}
      </el-button>
      <ResolveAction :breaks="chosen" look="small" :offered="chosen.length > 0" @done="chosen = []" />
    </template>
    <template #actions>
      <span class="muted">{{ t('breaksHint') }}</span>
    </template>
    <PagedTable
      v-model:selected="chosen"
      :pages="breaks"
      :columns
      :selectable="(each) => can('PAY') && !each.resolvedAt"
      empty="noBreaks"
    />
  </PagePanel>
</template>
