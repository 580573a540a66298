<script setup lang="ts">
import { ref } from 'vue'
import { addressOf } from '@/api/client'
import { MONEY_GROUPS, type MoneyGroup, STATUSES_IN } from '@/codes/payments'
import { CardSwitch, CodeSelect, DownloadLink, PagedTable, PagePanel, SearchBox } from '@/components'
import { can } from '@/composables/session'
import { asId, useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { BILL_COLUMNS, type Payment, paymentColumns } from '@/pages/payments/columns'
import PaymentActions from '@/pages/payments/PaymentActions.vue'
import { t } from '@/words'
import BatchPanel from './BatchPanel.vue'
import type { Order } from './order'

const { order } = defineProps<{ order: Order }>()

const STATES = { ...MONEY_GROUPS, held: ['被拦下或退票，未关闭', 'Held back or returned'] as const }

const filters = useFilters<{ search: string; state: MoneyGroup | 'held'; batch: string }>('search', 'state', 'batch')
const showCards = ref(false)
const chosen = ref<Payment[]>([])
const payments = usePages('/details', () => ({
  orderId: order.id,
  batchId: asId(filters.batch),
  ...(filters.state === 'held' ? { held: true } : { status: filters.state && STATUSES_IN[filters.state] }),
  search: filters.search,
  showCards: showCards.value,
}))
const columns = paymentColumns(...(order.kind === 'BILLS' ? BILL_COLUMNS : []))
</script>

<template>
  <BatchPanel
    v-if="filters.batch"
    :id="Number(filters.batch)"
    :key="filters.batch"
    @close="filters.batch = undefined"
  />
  <PagePanel>
    <template #filters>
      <SearchBox v-model="filters.search" :label="t('paymentSearch')" />
      <CodeSelect v-model="filters.state" :codes="STATES" :filter="t('status')" />
      <template v-if="chosen.length">
        <span>{{ t('chosenCount', { count: chosen.length }) }}</span>
        <el-button link type="primary" @click="chosen = []">{{ t('clearChoice') }}</el-button>
      </template>
      <PaymentActions :payments="chosen" :order-id="order.id" @done="chosen = []" />
    </template>
    <template #actions>
      <CardSwitch v-model="showCards" />
      <DownloadLink
        look="small"
        :href="addressOf('/exports/{kind}', { kind: 'details', orderNo: order.orderNo, showCards })"
      />
    </template>
    <PagedTable
      v-model:selected="chosen"
      :pages="payments"
      :columns
      :selectable="() => can('PAY')"
      empty="nothingMatches"
    />
  </PagePanel>
</template>
