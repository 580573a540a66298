<script setup lang="ts">
/** Whom a settlement is about, for the second person to compare with the bank's evidence. */
import { useQuery } from '@tanstack/vue-query'
import { read } from '@/api/client'
import type { Schemas } from '@/api/types'
import { type Column, DataTable, ProblemNotice } from '@/components'
import { t } from '@/words'

const { settlement } = defineProps<{ settlement: Schemas['Settlement'] }>()

const SHOWN = 10
const { data: payments, error } = useQuery({
  queryKey: ['settled payments', () => settlement.id],
  queryFn: () => Promise.all(settlement.detailIds.slice(0, SHOWN).map((id) => read('/details/{id}', { id }))),
})

const columns: Column<Schemas['DetailHistory']>[] = [
  { field: 'serial', as: 'serial' },
  { field: 'payeeName', as: 'prose' },
  { field: 'amount', as: 'amount' },
]
</script>

<template>
  <ProblemNotice v-if="error" :problem="error" />
  <div v-else-if="payments" class="panel"><DataTable :rows="payments" :columns /></div>
  <RouterLink
    v-if="settlement.count > SHOWN"
    :to="`/orders/${settlement.orderId}?batch=${settlement.batchId}&state=unknown#records`"
  >
    {{ t('andMorePayments', { count: settlement.count - SHOWN, batchNo: settlement.batchNo }) }}
  </RouterLink>
</template>
