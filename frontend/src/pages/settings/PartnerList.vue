<script setup lang="ts">
import { ref } from 'vue'
import type { Schemas } from '@/api/types'
import { CYCLES } from '@/codes/settings'
import { ActionButton, ACTIONS, type Column, FormField, PagedTable, PagePanel } from '@/components'
import { usePages } from '@/composables/usePages'
import { t } from '@/words'
import CycleAction from './CycleAction.vue'
import EndpointAction from './EndpointAction.vue'
import HistoryAction from './HistoryAction.vue'
import PartnerAction from './PartnerAction.vue'

const partners = usePages('/partners', () => ({}))
const added = ref({ partnerNo: '', partnerName: '' })

const columns: Column<Schemas['Partner']>[] = [
  { field: 'partnerNo', label: 'number' },
  { field: 'partnerName', label: 'name', as: 'prose' },
  { field: 'paymentCycle', codes: CYCLES },
  { field: 'splitAmount', as: 'amount' },
  { field: 'payWithoutPlatformBill', as: 'yesNo' },
  ACTIONS,
]
</script>

<template>
  <PagePanel :title="t('partners')">
    <template #actions>
      <ActionButton
        label="addPartner"
        needs="ADMIN"
        look="small"
        reason="none"
        :submit="(api) => api.post('/partners', {}, added)"
        @done="added = { partnerNo: '', partnerName: '' }"
      >
        <FormField label="number"><el-input v-model.trim="added.partnerNo" required /></FormField>
        <FormField label="name"><el-input v-model="added.partnerName" required /></FormField>
      </ActionButton>
    </template>
    <PagedTable :pages="partners" :columns>
      <template #actions="{ row }">
        <PartnerAction :partner="row" :about="row.partnerName" />
        <CycleAction :partner="row" :about="row.partnerName" />
        <EndpointAction :id="row.id" :about="row.partnerName" />
        <HistoryAction :id="row.id" :about="row.partnerName" />
      </template>
    </PagedTable>
  </PagePanel>
</template>
