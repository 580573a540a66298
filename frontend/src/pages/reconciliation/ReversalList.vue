<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { ACTIONS, type Column, PagedTable, PagePanel } from '@/components'
import { usePages } from '@/composables/usePages'
import { toReversal } from '@/links'
import ReverseAction from '@/pages/payments/ReverseAction.vue'
import { t } from '@/words'
import { PROPOSAL_COLUMNS } from './columns'
import DecideActions from './DecideActions.vue'

const reversals = usePages('/reversals', () => ({}))

const columns: Column<Schemas['Reversal']>[] = [
  { field: 'createdAt', label: 'time', as: 'time', to: ({ id }) => toReversal(id) },
  ...PROPOSAL_COLUMNS,
  ACTIONS,
]
</script>

<template>
  <PagePanel :title="t('reversals')" :hint="t('reverseExplained')">
    <template #actions><ReverseAction /></template>
    <PagedTable :pages="reversals" :columns empty="noReversals">
      <template #actions="{ row }"><DecideActions kind="reversals" :proposal="row" look="link" /></template>
    </PagedTable>
  </PagePanel>
</template>
