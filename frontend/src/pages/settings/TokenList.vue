<script setup lang="ts">
import { ref } from 'vue'
import type { Schemas } from '@/api/types'
import {
  ActionButton,
  ACTIONS,
  type Column,
  FormField,
  NoticeBox,
  PagedTable,
  PagePanel,
  TimeInput,
} from '@/components'
import { usePages } from '@/composables/usePages'
import { t } from '@/words'
import { ACCESS_COLUMNS } from './access'
import AccessFields from './AccessFields.vue'

const tokens = usePages('/tokens', () => ({}))
const blank = (): Schemas['NewTokenRequest'] => ({ name: '', roles: [] })
const form = ref(blank())
const secret = ref('')

function show(issued: Schemas['IssuedToken']) {
  secret.value = issued.secret
  form.value = blank()
}

const columns: Column<Schemas['Token']>[] = [
  { field: 'name', as: 'prose' },
  ...ACCESS_COLUMNS,
  { field: 'createdAt', as: 'time' },
  { field: 'expiresAt', as: 'time' },
  { field: 'revokedAt', as: 'time' },
  ACTIONS,
]
</script>

<template>
  <NoticeBox v-if="secret" tone="good">
    <strong>{{ t('copyTokenNow') }}</strong>
    <p>
      <span class="serial">{{ secret }}</span>
    </p>
  </NoticeBox>
  <PagePanel :title="t('tokens')" :hint="t('tokensHint')">
    <template #actions>
      <ActionButton
        label="addToken"
        needs="ADMIN"
        look="small"
        reason="none"
        :ready="form.roles.length > 0"
        :submit="(api) => api.post('/tokens', {}, form)"
        @done="show"
      >
        <FormField label="name"><el-input v-model="form.name" required /></FormField>
        <AccessFields v-model:roles="form.roles" v-model:partner-ids="form.partnerIds" />
        <FormField label="expiresAt" optional><TimeInput v-model="form.expiresAt" /></FormField>
      </ActionButton>
    </template>
    <PagedTable :pages="tokens" :columns>
      <template #actions="{ row }">
        <ActionButton
          label="revokeToken"
          :about="row.name"
          explain="revokeExplained"
          needs="ADMIN"
          look="link"
          danger
          :offered="!row.revokedAt"
          :submit="(api, reason) => api.post('/tokens/{id}/revoke', { id: row.id }, { reason })"
        />
      </template>
    </PagedTable>
  </PagePanel>
</template>
