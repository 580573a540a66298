<script setup lang="ts">
import { ref } from 'vue'
import { CardSwitch, PagedTable, PagePanel, SearchBox } from '@/components'
import { useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { t } from '@/words'
import { BILL_COLUMNS, paymentColumns } from './columns'

const filters = useFilters('search')
const showCards = ref(false)
const payments = usePages('/details', () => ({ ...filters, showCards: showCards.value }), {
  enabled: () => filters.search,
})
</script>

<template>
  <PagePanel>
    <template #filters><SearchBox v-model="filters.search" :label="t('paymentSearch')" /></template>
    <template #actions><CardSwitch v-model="showCards" /></template>
    <PagedTable
      v-if="filters.search"
      :pages="payments"
      :columns="paymentColumns(...BILL_COLUMNS)"
      empty="noPaymentFound"
    />
    <p v-else class="empty">{{ t('findPaymentHint') }}</p>
  </PagePanel>
</template>
