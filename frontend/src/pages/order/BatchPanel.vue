<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import { BANK_CALLS, BATCH_STATUSES, CALL_OUTCOMES, DETAIL_STATUSES, STOP_REASONS } from '@/codes/payments'
import { GATEWAY_KINDS } from '@/codes/settings'
import { type Column, DataTable, FactList, PagePanel, StateLabel, WhenLoaded } from '@/components'
import { useRead } from '@/composables/useRead'
import { formatAmount } from '@/format'
import ControlAction from '@/pages/payments/ControlAction.vue'
import SettleAction from '@/pages/payments/SettleAction.vue'
import { t } from '@/words'

const { id } = defineProps<{ id: number }>()
defineEmits<{ close: [] }>()

const batch = useRead('/batches/{id}', () => ({ id }))
const calls = useRead('/batches/{id}/requests', () => ({ id, limit: 100 }))
const has = (...statuses: Schemas['Detail']['status'][]) =>
  Boolean(batch.data?.states.some(({ status }) => statuses.includes(status)))
const choice = computed(() => ({ orderId: batch.data!.orderId, batchNos: [batch.data!.batchNo] }))

const facts: Column<Schemas['Batch']>[] = [
  { field: 'handleStatus', label: 'status', codes: BATCH_STATUSES },
  { field: 'stopReason', codes: STOP_REASONS },
  { field: 'companyName', label: 'company' },
  { field: 'gatewayKind', label: 'gateway', codes: GATEWAY_KINDS },
  { field: 'totalAmount', label: 'amount', as: 'amount' },
  { field: 'pushSuccessAmount', as: 'amount' },
  { value: ({ pushCount, queryCount }) => `${pushCount} / ${queryCount}`, label: 'pushesAndQueries' },
  { field: 'nextHandleTime', as: 'time' },
  { slot: 'states', label: 'payments', as: 'prose' },
]
const callColumns: Column<Schemas['GatewayRequest']>[] = [
  { field: 'startTime', label: 'time', as: 'time' },
  { field: 'operation', label: 'kind', codes: BANK_CALLS },
  { field: 'outcome', codes: CALL_OUTCOMES },
  { field: 'error', label: 'note', as: 'prose' },
]
</script>

<template>
  <PagePanel :title="t('batchNumber', { number: batch.data?.batchNo ?? '' })" :hint="batch.data?.lastError ?? ''">
    <template #actions>
      <template v-if="batch.data">
        <ControlAction action="pause" :choice :offered="has('WAIT_PUSH') && !batch.data.stopReason" />
        <ControlAction action="resume" :choice :offered="has('WAIT_PUSH') && Boolean(batch.data.stopReason)" />
        <ControlAction action="cancel" :choice :offered="has('WAIT_PUSH')" />
        <ControlAction action="resume" label="queryAgain" :choice :offered="has('SUSPENDED') && !has('WAIT_PUSH')" />
        <ControlAction action="close" :choice :offered="has('PUSH_PAY_FAIL', 'PAY_FAIL') || batch.data.heldCount > 0" />
        <SettleAction :choice="{ batchNo: batch.data.batchNo }" :offered="has('SUSPENDED', 'WAIT_QUERY', 'SENDING')" />
      </template>
      <el-button link type="primary" @click="$emit('close')">{{ t('allBatches') }}</el-button>
    </template>
    <WhenLoaded v-slot="{ data }" :reading="batch">
      <div class="padded stack">
        <FactList :row="data" :facts>
          <template #states>
            <span v-for="{ status, count, amount } in data.states" :key="status" class="share">
              <StateLabel :codes="DETAIL_STATUSES" :value="status" />
              {{ t('countOfPayments', { count }) }} · {{ formatAmount(amount) }}
            </span>
          </template>
        </FactList>
        <details v-if="calls.data?.results.length">
          <summary>{{ t('bankCalls') }}</summary>
          <DataTable :rows="calls.data.results" :columns="callColumns" />
        </details>
      </div>
    </WhenLoaded>
  </PagePanel>
</template>

<style scoped>
.share {
  display: inline-block;
  margin-right: 28px;
}
</style>
