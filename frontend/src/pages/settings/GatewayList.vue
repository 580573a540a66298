<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { GATEWAY_KINDS } from '@/codes/settings'
import { ActionButton, ACTIONS, type Column, PagedTable, PagePanel } from '@/components'
import { usePages } from '@/composables/usePages'
import { t } from '@/words'
import GatewayAction from './GatewayAction.vue'

const gateways = usePages('/gateways', () => ({}))

const columns: Column<Schemas['Gateway']>[] = [
  { field: 'payAccountNumber', as: 'serial' },
  { value: ({ companyNos }) => companyNos.join(', '), label: 'company', as: 'prose' },
  { field: 'kind', codes: GATEWAY_KINDS },
  { value: ({ settings }) => settings.url ?? settings.folder, label: 'address', as: 'prose' },
  { field: 'active', label: 'inUse', as: 'yesNo' },
  ACTIONS,
]
</script>

<template>
  <PagePanel :title="t('gateways')" :hint="t('gatewaysHint')">
    <template #actions><GatewayAction /></template>
    <PagedTable :pages="gateways" :columns empty="noGateways">
      <template #actions="{ row }">
        <GatewayAction :gateway="row" :about="row.payAccountNumber" :offered="row.active" />
        <ActionButton
          label="retireGateway"
          :about="row.payAccountNumber"
          explain="retireExplained"
          needs="ADMIN"
          look="link"
          danger
          :offered="row.active"
          :submit="(api, reason) => api.post('/gateways/{id}/retire', { id: row.id }, { reason })"
        />
      </template>
    </PagedTable>
  </PagePanel>
</template>
