<script setup lang="ts">
/** Everything that has happened to one month's rent. */
import type { Schemas } from '@/api/types'
import { nameOf } from '@/codes'
import { BILL_STATUSES, RENT_CHECKS, RESULT_SOURCES } from '@/codes/accounts'
import { LINE_RESULTS, ORDER_STATUSES, UNQUALIFIED_REASONS } from '@/codes/orders'
import { DETAIL_STATUSES, resultReason } from '@/codes/payments'
import { ActionButton, type Column, DataTable, FactList, NoticeBox, PagePanel, WhenLoaded } from '@/components'
import { useRead } from '@/composables/useRead'
import { formatAmount, formatMonth } from '@/format'
import { toOrder, toPayment } from '@/links'
import { type Payment, whyOf } from '@/pages/payments/columns'
import { t } from '@/words'
import type { Bill } from './columns'

type Line = Schemas['BillLine']

const { id } = defineProps<{ id: number }>()
defineEmits<{ close: [] }>()

const bill = useRead('/bills/{id}', () => ({ id }))
const history = useRead('/bills/{id}/history', () => ({ id }))
const sent = useRead('/details', () => ({ scopeId: id, limit: 1000 }))

const facts: Column<Bill>[] = [
  { field: 'paymentStatus', label: 'status', codes: BILL_STATUSES },
  { field: 'preRentCheckResult', codes: RENT_CHECKS },
  { field: 'differenceAmount', as: 'amount' },
  { field: 'cumulativePaidAmount', as: 'amount' },
  { field: 'why', as: 'prose' },
]
const noteOn = (line: Line) =>
  line.unqualifiedReason
    ? line.reviewerReason || nameOf(UNQUALIFIED_REASONS, line.unqualifiedReason)
    : resultReason(line.resultReason)
const lineColumns: Column<Line>[] = [
  { field: 'orderNo', as: 'serial', to: (line) => toOrder(line.orderId) },
  { field: 'orderStatus', codes: ORDER_STATUSES },
  { field: 'amount', as: 'amount' },
  { field: 'result', label: 'thisBill', codes: LINE_RESULTS },
  { value: noteOn, label: 'note', as: 'prose' },
]
const sentColumns: Column<Payment>[] = [
  { field: 'serial', as: 'serial', to: (payment) => toPayment(payment.id) },
  { field: 'payeeCard', as: 'serial' },
  { field: 'amount', as: 'amount' },
  { field: 'status', codes: DETAIL_STATUSES },
  { value: whyOf, label: 'note', as: 'prose' },
]
const bookedColumns: Column<Schemas['Payment']>[] = [
  { field: 'createdAt', label: 'time', as: 'time' },
  { field: 'source', label: 'paymentType', codes: RESULT_SOURCES },
  { field: 'amount', as: 'amount' },
  { field: 'reference', as: 'serial' },
  { value: (payment) => resultReason(payment.reason), label: 'note', as: 'prose' },
]
</script>

<template>
  <el-drawer
    model-value
    :title="bill.data ? `${bill.data.stationNo} · ${formatMonth(bill.data.month)}` : t('loading')"
    size="820"
    append-to-body
    @closed="$emit('close')"
  >
    <div class="stack">
      <WhenLoaded v-slot="{ data }" :reading="bill">
        <FactList :row="data" :facts />
        <NoticeBox v-if="data.overpayment" tone="warning">
          <strong>{{ t('overpaidBy', { amount: formatAmount(data.overpayment.amount) }) }}</strong>
          <p v-if="data.overpayment.recoveryNote">
            {{ data.overpayment.notedBy }}: {{ data.overpayment.recoveryNote }}
          </p>
          <template #action>
            <ActionButton
              label="noteRecovery"
              explain="noteRecoveryExplained"
              needs="ORDER"
              look="small"
              :submit="(api, reason) => api.post('/bills/{id}/note-recovery', { id }, { reason })"
            />
          </template>
        </NoticeBox>
        <ActionButton
          label="undoHistory"
          explain="undoHistoryExplained"
          needs="ADMIN"
          :offered="data.statusRule === 'HISTORY'"
          :submit="(api, reason) => api.post('/bills/undo-history', {}, { billIds: [id], reason })"
        />
      </WhenLoaded>
      <WhenLoaded v-slot="{ data }" :reading="history">
        <PagePanel :title="t('orders')">
          <DataTable :rows="data.lines" :columns="lineColumns" empty="inNoOrder" />
        </PagePanel>
        <PagePanel v-if="sent.data?.results.length" :title="t('payments')">
          <DataTable :rows="sent.data.results" :columns="sentColumns" />
        </PagePanel>
        <PagePanel v-if="data.payments.length" :title="t('paymentResults')">
          <DataTable :rows="data.payments" :columns="bookedColumns" />
        </PagePanel>
      </WhenLoaded>
    </div>
  </el-drawer>
</template>
