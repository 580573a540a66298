<script setup lang="ts">
import { PageHeading, PageTabs } from '@/components'
import { caller } from '@/composables/session'
import { t } from '@/words'
import StatementActions from './StatementActions.vue'

const acrossPartners = ['statements', 'monthEnd']
const tabs = (['breaks', 'suspended', 'reversals', 'statements', 'ledger', 'monthEnd'] as const)
  .filter((name) => caller.value?.allPartners || !acrossPartners.includes(name))
  .map((name) => ({ label: name, to: `/reconciliation/${name === 'monthEnd' ? 'month-end' : name}` }))
</script>

<template>
  <PageHeading :title="t('reconciliation')">
    <template #actions><StatementActions /></template>
  </PageHeading>
  <PageTabs :tabs />
  <RouterView />
</template>
