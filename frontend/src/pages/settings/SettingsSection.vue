<script setup lang="ts">
import { PageHeading, PageTabs } from '@/components'
import { caller, can } from '@/composables/session'
import { t } from '@/words'

const forAdmins = can('ADMIN') && caller.value?.allPartners ? (['gateways', 'people', 'tokens', 'audit'] as const) : []
const tabs = (['partners', 'companies', ...forAdmins, 'maintenance'] as const).map((name) => ({
  label: name,
  to: `/settings/${name}`,
}))
</script>

<template>
  <PageHeading :title="t('settings')" />
  <PageTabs :tabs />
  <RouterView />
</template>
