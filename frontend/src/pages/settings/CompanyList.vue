<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { ACTIONS, type Column, PagedTable, PagePanel } from '@/components'
import { usePages } from '@/composables/usePages'
import { t } from '@/words'
import CompanyAction from './CompanyAction.vue'

const companies = usePages('/companies', () => ({}))

const columns: Column<Schemas['Company']>[] = [
  { field: 'companyNo', label: 'number' },
  { field: 'companyName', label: 'name', as: 'prose' },
  { field: 'payAccountNumber', as: 'serial' },
  { field: 'payAccountName', as: 'prose' },
  { field: 'payOpenBank', as: 'prose' },
  { field: 'assetManager' },
  ACTIONS,
]
</script>

<template>
  <PagePanel :title="t('companies')">
    <template #actions><CompanyAction /></template>
    <PagedTable :pages="companies" :columns>
      <template #actions="{ row }"><CompanyAction :company="row" :about="row.companyNo" /></template>
    </PagedTable>
  </PagePanel>
</template>
