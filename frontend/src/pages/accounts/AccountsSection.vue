<script setup lang="ts">
import { reactive } from 'vue'
import type { Writer } from '@/api/client'
import { ActionButton, FormField, MonthInput, PageHeading, PageTabs, PartnerSelect } from '@/components'
import { splitList, thisMonth } from '@/format'
import ExportDialog from '@/pages/imports/ExportDialog.vue'
import { t } from '@/words'

const asked = reactive({
  partnerId: undefined as string | undefined,
  currentMonth: thisMonth(),
  stations: '',
  allMonths: false,
})

function refresh(api: Writer) {
  const { partnerId, currentMonth, stations, allMonths } = asked
  const strategy = allMonths ? 'FROM_MONTH' : undefined
  return api.post(
    '/refreshes',
    {},
    { partnerId: Number(partnerId), currentMonth, stationNos: splitList(stations), strategy },
  )
}
</script>

<template>
  <PageHeading :title="t('accountsAndBills')">
    <template #actions>
      <ExportDialog />
      <ActionButton
        label="refreshStatuses"
        explain="refreshExplained"
        needs="REFRESH"
        reason="none"
        :ready="Boolean(asked.partnerId)"
        :submit="refresh"
        @done="$router.push(`/tasks/${$event.task.id}`)"
      >
        <div class="side-by-side">
          <FormField label="partner"><PartnerSelect v-model="asked.partnerId" /></FormField>
          <FormField label="currentMonth"><MonthInput v-model="asked.currentMonth" /></FormField>
        </div>
        <FormField label="stationNo" hint="onePerLine" optional>
          <el-input v-model="asked.stations" type="textarea" />
        </FormField>
        <el-checkbox v-model="asked.allMonths">{{ t('allMonths') }}</el-checkbox>
      </ActionButton>
    </template>
  </PageHeading>
  <PageTabs
    :tabs="[
      { label: 'accounts', to: '/accounts' },
      { label: 'bills', to: '/accounts/bills' },
      { label: 'reviewedBills', to: '/accounts/reviewed' },
    ]"
  />
  <RouterView :key="$route.path" />
</template>
