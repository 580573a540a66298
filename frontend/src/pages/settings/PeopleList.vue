<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { ACTIONS, type Column, PagedTable, PagePanel } from '@/components'
import { usePages } from '@/composables/usePages'
import { t } from '@/words'
import { ACCESS_COLUMNS } from './access'
import PersonAction from './PersonAction.vue'

const people = usePages('/people', () => ({}))

const columns: Column<Schemas['Person']>[] = [
  { field: 'username' },
  { field: 'displayName', as: 'prose' },
  ...ACCESS_COLUMNS,
  { field: 'isActive', as: 'yesNo' },
  { field: 'lastLogin', as: 'time' },
  ACTIONS,
]
</script>

<template>
  <PagePanel :title="t('people')" :hint="t('peopleHint')">
    <template #actions><PersonAction /></template>
    <PagedTable :pages="people" :columns>
      <template #actions="{ row }"><PersonAction :person="row" :about="row.username" /></template>
    </PagedTable>
  </PagePanel>
</template>
