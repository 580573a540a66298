<script setup lang="ts">
import { computed, ref } from 'vue'
import { addressOf, type Writer } from '@/api/client'
import { nameOf } from '@/codes'
import { LINE_FILTERS, LINE_RESULTS, LINE_TYPES, LINE_WARNINGS, UNQUALIFIED_REASONS } from '@/codes/orders'
import { resultReason } from '@/codes/payments'
import {
  ActionButton,
  AmountSummary,
  CardSwitch,
  CodeSelect,
  type Column,
  DownloadLink,
  PagedTable,
  PagePanel,
  SearchBox,
  StateLabel,
} from '@/components'
import { can } from '@/composables/session'
import { useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { sumAmounts } from '@/format'
import { toAccountOf } from '@/links'
import { t } from '@/words'
import { awaitsVerdict, isOwnOrder, type Line, type Order } from './order'
import ReissueAction from './ReissueAction.vue'

const { order } = defineProps<{ order: Order }>()
const chosen = defineModel<Line[]>('chosen', { required: true })

const filters = useFilters<{ search: string; only: keyof typeof LINE_FILTERS }>('search', 'only')
const showCards = ref(false)
const lines = usePages('/payment-orders/{id}/lines', () => ({ id: order.id, ...filters, showCards: showCards.value }))

const excluding = computed(() => awaitsVerdict(order) && can('REVIEW') && !isOwnOrder(order))
const failing = computed(() => order.status === 'WAIT_PAY' && order.paymentType === 'OFFLINE' && can('PAY'))
const allChosen = (fits: (line: Line) => unknown) => chosen.value.length > 0 && chosen.value.every(fits)

function selectable({ type, result }: Line): boolean {
  if (result) return can('ORDER') && ['FAILED', 'CANCELLED', 'PARTLY_PAID'].includes(result)
  return type === 'PAYABLE' && (excluding.value || failing.value)
}

const markFailed = (api: Writer, reason: string) =>
  api.post(
    '/payment-orders/{id}/fail-lines',
    { id: order.id },
    { lineNos: chosen.value.map((line) => line.lineNo), reason },
  )

function noteOn(line: Line): string {
  if (line.unqualifiedReason) return line.reviewerReason || nameOf(UNQUALIFIED_REASONS, line.unqualifiedReason)
  return resultReason(line.resultReason) || (order.kind === 'PAYOUT' ? line.memo : '')
}

const billColumns: Column<Line>[] = [
  { field: 'stationNo', to: (line) => toAccountOf(line.scopeId) },
  { field: 'month', as: 'month' },
]
const columns: Column<Line>[] = [
  { field: 'lineNo', as: 'count' },
  ...(order.kind === 'BILLS' ? billColumns : []),
  { field: 'payeeName', as: 'prose' },
  { field: 'payeeCard', as: 'serial' },
  { field: 'amount', as: 'amount' },
  { field: 'paidAmount', as: 'amount' },
  { slot: 'state', label: 'status' },
  { slot: 'note', label: 'note', as: 'prose' },
]
</script>

<template>
  <PagePanel>
    <template #filters>
      <SearchBox v-model="filters.search" :label="t('lineSearch')" />
      <CodeSelect v-model="filters.only" :codes="LINE_FILTERS" :filter="t('allLines')" />
      <span v-if="excluding" class="muted">
        {{ chosen.length ? t('excludedCount', { count: chosen.length }) : t('tickToExclude') }}
      </span>
      <ActionButton
        label="markFailed"
        explain="markFailedExplained"
        needs="PAY"
        look="small"
        danger
        :offered="failing && allChosen((line) => !line.result)"
        :submit="markFailed"
        @done="chosen = []"
      >
        <AmountSummary :count="chosen.length" :amount="sumAmounts(chosen.map((line) => line.amount))" />
      </ActionButton>
      <ReissueAction :order :lines="chosen" look="small" :offered="allChosen((line) => line.result)" />
    </template>
    <template #actions>
      <CardSwitch v-model="showCards" />
      <DownloadLink
        look="small"
        :href="addressOf('/exports/{kind}', { kind: 'lines', orderNo: order.orderNo, showCards })"
      />
    </template>
    <PagedTable v-model:selected="chosen" :pages="lines" :columns :selectable empty="nothingMatches">
      <template #state="{ row }">
        <StateLabel :codes="row.result ? LINE_RESULTS : LINE_TYPES" :value="row.result ?? row.type" />
      </template>
      <template #note="{ row }">
        <StateLabel v-if="row.warning" :codes="LINE_WARNINGS" :value="row.warning" />
        {{ noteOn(row) }}
      </template>
    </PagedTable>
  </PagePanel>
</template>
