<script setup lang="ts">
import { computed } from 'vue'
import { addressOf } from '@/api/client'
import type { Schemas } from '@/api/types'
import { ActionButton, type Column, DataTable, DownloadLink, MonthInput, PagePanel, WhenLoaded } from '@/components'
import { follow } from '@/composables/following'
import { useFilters } from '@/composables/useFilters'
import { useRead } from '@/composables/useRead'
import { formatMonth, formatTime, thisMonth } from '@/format'
import { t } from '@/words'

const filters = useFilters('month')
const reports = useRead('/month-end-reports', () => ({ limit: 1000 }))
const month = computed(() => filters.month ?? reports.data?.results[0]?.month ?? thisMonth())
const found = computed(() => reports.data?.results.find((each) => each.month === month.value))
const report = useRead('/month-end-reports/{id}', () => ({ id: found.value?.id ?? 0 }), { enabled: () => found.value })

const columns: Column<Schemas['MonthEndRow']>[] = [
  { field: 'companyName', label: 'company', as: 'prose' },
  { field: 'partnerName', label: 'partner', as: 'prose' },
  ...(['opening', 'rent', 'deductions', 'paid', 'returned', 'closing'] as const).map(
    (field) => ({ field, label: `${field}InMonth`, as: 'amount' }) as const,
  ),
]
</script>

<template>
  <PagePanel>
    <template #filters>
      <MonthInput
        :model-value="month"
        class="filter"
        :aria-label="t('month')"
        @update:model-value="filters.month = $event"
      />
      <span v-if="found?.frozenAt" class="muted">
        {{ t('frozenByAt', { name: found.frozenBy ?? '', time: formatTime(found.frozenAt) }) }}
      </span>
      <span v-else-if="found?.computedAt" class="muted">
        {{ t('draftAt', { time: formatTime(found.computedAt) }) }}
      </span>
    </template>
    <template #actions>
      <DownloadLink
        v-if="found?.computedAt"
        look="small"
        :href="addressOf('/exports/{kind}', { kind: 'month-end', month })"
      />
      <ActionButton
        label="workOutReport"
        :about="formatMonth(month)"
        explain="workOutExplained"
        needs="PAY"
        look="small"
        reason="none"
        :offered="!found?.frozenAt"
        :submit="(api) => api.post('/month-end-reports', {}, { month })"
        @done="follow($event.taskId ? [{ id: $event.taskId }] : [])"
      />
      <ActionButton
        label="freezeReport"
        :about="formatMonth(month)"
        danger
        explain="freezeExplained"
        needs="PAY"
        look="small"
        :offered="Boolean(found?.computedAt && !found.frozenAt)"
        :submit="(api, reason) => api.post('/month-end-reports/{id}/freeze', { id: found!.id }, { reason })"
      />
    </template>
    <WhenLoaded v-if="found" v-slot="{ data }" :reading="report"><DataTable :rows="data.rows" :columns /></WhenLoaded>
    <WhenLoaded v-else :reading="reports">
      <p class="empty">{{ t('noReport') }}</p>
    </WhenLoaded>
  </PagePanel>
</template>
