<script setup lang="ts">
import { ref } from 'vue'
import type { Schemas } from '@/api/types'
import { CardSwitch, type Column, PagedTable, PagePanel, PartnerSelect, SearchBox, ToneIcon } from '@/components'
import { asId, useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { t } from '@/words'

type Account = Schemas['Account']

const filters = useFilters('search', 'partnerId', 'onHold')
const showCards = ref(false)
const accounts = usePages('/accounts', () => ({
  search: filters.search,
  partnerId: asId(filters.partnerId),
  onHold: filters.onHold ? true : undefined,
  showCards: showCards.value,
}))

// Rent is paid to the payee on the partner's account.
const payee = (account: Account) => account.partnerAccount ?? account.platformAccount
const totals = (account: Account) => account.platformAccount ?? account.partnerAccount
const columns: Column<Account>[] = [
  { slot: 'station', label: 'stationNo' },
  { value: (account) => payee(account)?.payeeName, label: 'payeeName', as: 'prose' },
  { value: (account) => payee(account)?.payeeCard, label: 'payeeCard', as: 'serial' },
  { field: 'partnerName', label: 'partner', as: 'prose' },
  { value: (account) => account.platformAccount?.currentPayableCutoffMonth, label: 'cutoffMonth', as: 'month' },
  { value: (account) => account.platformAccount?.currentPayableAmount, label: 'currentPayableAmount', as: 'amount' },
  { value: (account) => totals(account)?.paidAmount, label: 'paidAmount', as: 'amount' },
  { value: (account) => totals(account)?.withheldUnpaidRentAmount, label: 'withheldUnpaidRentAmount', as: 'amount' },
]
</script>

<template>
  <PagePanel>
    <template #filters>
      <SearchBox v-model="filters.search" :label="t('accountSearch')" />
      <PartnerSelect v-model="filters.partnerId" filter />
      <el-checkbox :model-value="Boolean(filters.onHold)" @change="filters.onHold = $event ? 'yes' : undefined">
        {{ t('onlyOnHold') }}
      </el-checkbox>
    </template>
    <template #actions><CardSwitch v-model="showCards" /></template>
    <PagedTable
      :pages="accounts"
      :columns
      :empty="Object.values(filters).some(Boolean) ? 'nothingMatches' : 'noAccounts'"
    >
      <template #station="{ row }">
        <RouterLink :to="`/accounts/${row.id}`">{{ row.stationNo }}</RouterLink>
        <span v-if="row.holdReason" class="state held">
          <ToneIcon tone="paused" />
          {{ t('onHold') }}
        </span>
      </template>
    </PagedTable>
  </PagePanel>
</template>

<style scoped>
.held {
  margin-left: 8px;
}
</style>
