<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { type Column, FactList, PagePanel } from '@/components'
import { t } from '@/words'

type Platform = Schemas['PlatformAccount']
type Partner = Schemas['PartnerAccount']

defineProps<{ account: Schemas['Account'] }>()

const onBothSides: Column<Platform | Partner>[] = [
  { field: 'payeeName' },
  { field: 'payeeCard', as: 'serial' },
  { field: 'payeeBank' },
  { field: 'paidAmount', as: 'amount' },
  { field: 'cumulativeDeductionAmount', as: 'amount' },
  { field: 'withheldUnpaidRentAmount', as: 'amount' },
  { field: 'companyName', label: 'company' },
]
const platformFacts: Column<Platform>[] = [
  ...onBothSides,
  { field: 'currentPayableAmount', as: 'amount' },
  { field: 'currentPayableCutoffMonth', label: 'cutoffMonth', as: 'month' },
  { field: 'incomeStartMonth', as: 'month' },
  { field: 'incomeEndMonth', as: 'month' },
]
const partnerFacts: Column<Partner>[] = [
  ...onBothSides,
  { field: 'partnerStationNo' },
  { field: 'latestDeductionMonth', as: 'month' },
]
</script>

<template>
  <div class="side-by-side">
    <PagePanel :title="t('platformAccount')">
      <FactList
        v-if="account.platformAccount"
        class="padded"
        :row="account.platformAccount"
        :facts="platformFacts"
        :across="3"
      />
      <p v-else class="empty">{{ t('notImported') }}</p>
    </PagePanel>
    <PagePanel :title="t('partnerAccount')" :hint="t('paidToThisPayee')">
      <FactList
        v-if="account.partnerAccount"
        class="padded"
        :row="account.partnerAccount"
        :facts="partnerFacts"
        :across="3"
      />
      <p v-else class="empty">{{ t('notImported') }}</p>
    </PagePanel>
  </div>
</template>
