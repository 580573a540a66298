<script setup lang="ts">
/** Batches of an account that pays through web banking: a person carries each file to the bank. */
import { postAndSave } from '@/api/client'
import type { Schemas } from '@/api/types'
import { BATCH_STATUSES } from '@/codes/payments'
import { ActionButton, ACTIONS, AmountSummary, type Column, PagedTable, PagePanel } from '@/components'
import { usePages } from '@/composables/usePages'
import { sumAmounts } from '@/format'
import StatementActions from '@/pages/reconciliation/StatementActions.vue'
import { t } from '@/words'

const { orderId } = defineProps<{ orderId: number }>()
const files = usePages('/bank-files', () => ({ orderId }), { name: 'File', limit: 10 })

const columns: Column<Schemas['BankFile']>[] = [
  { field: 'batchNo', as: 'serial' },
  { field: 'payAccountName', as: 'prose' },
  { field: 'handleStatus', label: 'status', codes: BATCH_STATUSES },
  { value: (file) => file.unsentCount + file.sentCount, label: 'paymentCount', as: 'count' },
  { value: (file) => sumAmounts([file.unsentAmount, file.sentAmount]), label: 'amount', as: 'amount' },
  { field: 'downloadedAt', as: 'time' },
  ACTIONS,
]
</script>

<template>
  <PagePanel v-if="files.data?.length || files.previous" :title="t('bankFiles')" :hint="t('bankFilesHint')">
    <template #actions><StatementActions v-if="files.data?.some((file) => file.sentCount)" look="small" /></template>
    <PagedTable :pages="files" :columns>
      <template #actions="{ row: { id, batchNo, unsentCount, unsentAmount, sentCount, sentAmount } }">
        <ActionButton
          label="downloadBankFile"
          :about="batchNo"
          explain="downloadExplained"
          needs="PAY"
          look="link"
          reason="none"
          :offered="unsentCount > 0"
          :submit="() => postAndSave('/bank-files/{id}/download', { id }, {})"
        >
          <AmountSummary :count="unsentCount" :amount="unsentAmount" />
        </ActionButton>
        <ActionButton
          label="downloadAgain"
          :about="batchNo"
          explain="downloadAgainExplained"
          needs="PAY"
          look="link"
          danger
          :offered="sentCount > 0"
          :submit="(_, reason) => postAndSave('/bank-files/{id}/download', { id }, { again: true, reason })"
        >
          <AmountSummary :count="sentCount" :amount="sentAmount" />
        </ActionButton>
      </template>
    </PagedTable>
  </PagePanel>
</template>
