<script setup lang="ts">
import { computed, ref } from 'vue'
import {
  ActionButton,
  ACTIONS,
  CardSwitch,
  type Column,
  NoticeBox,
  PagedTable,
  PageHeading,
  PagePanel,
  ToneIcon,
  WhenLoaded,
} from '@/components'
import { useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { useRead } from '@/composables/useRead'
import { formatActor, formatMonth, formatTime } from '@/format'
import { t } from '@/words'
import AccountSides from './AccountSides.vue'
import BillDrawer from './BillDrawer.vue'
import { type Bill, BILL_FIGURES } from './columns'
import OpeningEntries from './OpeningEntries.vue'

const { id } = defineProps<{ id: number }>()

const filters = useFilters('bill')
const showCards = ref(false)
const account = useRead('/accounts/{id}', () => ({ id, showCards: showCards.value }))
// An account has at most a few hundred months, and the latest are the ones asked about.
const months = usePages('/bills', () => ({ accountId: id }), { limit: 1000 })
const latestFirst = computed(() => ({ ...months, data: months.data?.toReversed() }))

const columns: Column<Bill>[] = [...BILL_FIGURES, { slot: 'why', label: 'why', as: 'prose' }, ACTIONS]
</script>

<template>
  <WhenLoaded v-slot="{ data }" :reading="account">
    <PageHeading :title="data.stationNo" :parent="{ title: t('accountsAndBills'), to: '/accounts' }">
      <span class="muted">{{ data.partnerName }}</span>
      <template #actions>
        <CardSwitch v-model="showCards" />
        <ActionButton
          label="holdAccount"
          explain="holdExplained"
          needs="ORDER"
          :offered="!data.holdReason"
          :submit="(api, reason) => api.post('/accounts/{id}/hold', { id }, { reason })"
        />
        <ActionButton
          label="releaseAccount"
          explain="releaseExplained"
          needs="ORDER"
          :offered="Boolean(data.holdReason)"
          :submit="(api, reason) => api.post('/accounts/{id}/release', { id }, { reason })"
        />
      </template>
    </PageHeading>
    <NoticeBox v-if="data.holdReason" tone="paused">
      <strong>{{ t('heldBecause', { why: data.holdReason }) }}</strong>
      <p class="muted">{{ formatActor(data.heldBy ?? '') }} · {{ data.heldAt && formatTime(data.heldAt) }}</p>
    </NoticeBox>
    <NoticeBox v-if="data.platformAccount?.billMissingFlag" tone="warning">
      {{ t('billsMissing', { months: data.platformAccount.billMissingMonths.map(formatMonth).join(', ') }) }}
    </NoticeBox>
    <AccountSides :account="data" />
    <PagePanel :title="t('monthByMonth')">
      <PagedTable :pages="latestFirst" :columns>
        <template #why="{ row }">
          <ToneIcon v-if="row.outcomeUnknown" tone="unknown" />
          {{ row.why }}
          <p v-if="row.overpayment">
            <ToneIcon tone="warning" />
            {{ t('overpaid') }}
          </p>
        </template>
        <template #actions="{ row }">
          <RouterLink :to="{ query: { bill: row.id } }" replace>{{ t('paymentHistory') }}</RouterLink>
        </template>
      </PagedTable>
    </PagePanel>
    <OpeningEntries :id />
    <BillDrawer v-if="filters.bill" :id="Number(filters.bill)" @close="filters.bill = undefined" />
  </WhenLoaded>
</template>
