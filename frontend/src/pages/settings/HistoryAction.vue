<script setup lang="ts">
import { ref } from 'vue'
import { read } from '@/api/client'
import type { Schemas } from '@/api/types'
import { type Column, DataTable, FormField, MonthInput, NoticeBox, PreviewedAction } from '@/components'
import { formatAmount } from '@/format'
import { t } from '@/words'

const { id } = defineProps<{ id: number }>()
const cutoffMonth = ref<string>()

const columns: Column<Schemas['UnbalancedAccount']>[] = [{ field: 'stationNo' }, { field: 'balance', as: 'amount' }]
</script>

<template>
  <PreviewedAction
    v-slot="{ previewed, recount }"
    label="initHistory"
    explain="initHistoryExplained"
    needs="ADMIN"
    look="link"
    counted="billCount"
    danger
    :preview="() => read('/partners/{id}/history-preview', { id, cutoffMonth })"
    :submit="
      (api, reason, seen) =>
        api.post(
          '/partners/{id}/history',
          { id },
          { cutoffMonth: seen.cutoffMonth, expectedCount: seen.count, expectedAmount: seen.amount, reason },
        )
    "
    @done="$router.push(`/tasks/${$event.task.id}`)"
  >
    <FormField label="cutoffMonth">
      <MonthInput
        :model-value="cutoffMonth ?? previewed?.cutoffMonth"
        @update:model-value="((cutoffMonth = $event), recount())"
      />
    </FormField>
    <template v-if="previewed?.unbalancedCount">
      <NoticeBox tone="warning">
        {{ t('unbalanced', { count: previewed.unbalancedCount, amount: formatAmount(previewed.unbalancedAmount) }) }}
      </NoticeBox>
      <div class="panel accounts"><DataTable :rows="previewed.unbalancedAccounts" :columns /></div>
    </template>
  </PreviewedAction>
</template>

<style scoped>
.accounts {
  max-height: 180px;
  overflow-y: auto;
}
</style>
