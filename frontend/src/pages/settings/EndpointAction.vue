<script setup lang="ts">
import { ref, watch } from 'vue'
import type { Writer } from '@/api/client'
import { ActionButton, FormField, NoticeBox, WhenLoaded } from '@/components'
import { useRead } from '@/composables/useRead'
import { t } from '@/words'

const { id } = defineProps<{ id: number }>()

const NO_KEYS = { aesKey: '', partnerPublicKey: '', signingKey: '' }
const wanted = ref(false)
const endpoint = useRead('/partners/{id}/endpoint', () => ({ id }), { enabled: () => wanted.value, restMs: Infinity })
const form = ref({ url: '', enabled: true, idempotent: false })
const orgCode = ref('')
const keys = ref({ ...NO_KEYS })

watch(
  () => endpoint.data,
  (stored) => {
    if (!stored) return
    form.value = { url: stored.url, enabled: stored.enabled, idempotent: stored.idempotent }
    orgCode.value = stored.orgCode
  },
)

function save(api: Writer) {
  const filledIn = Object.entries({ ...keys.value, orgCode: orgCode.value }).filter(([, value]) => value)
  return api.put('/partners/{id}/endpoint', { id }, { ...form.value, ...Object.fromEntries(filledIn) })
}
</script>

<template>
  <ActionButton
    label="noticeAddress"
    explain="endpointExplained"
    needs="ADMIN"
    look="link"
    reason="none"
    :width="620"
    :ready="Boolean(endpoint.data)"
    :submit="save"
    @open="wanted = true"
    @done="keys = { ...NO_KEYS }"
  >
    <WhenLoaded v-slot="{ data }" :reading="endpoint">
      <FormField label="address">
        <el-input v-model.trim="form.url" :required="form.enabled" placeholder="https://" />
      </FormField>
      <el-checkbox v-model="form.enabled">{{ t('sendNotices') }}</el-checkbox>
      <el-checkbox v-model="form.idempotent">{{ t('dropsRepeatedNotices') }}</el-checkbox>
      <NoticeBox
        v-if="form.enabled && !data.hasKeys && !(orgCode && keys.aesKey && keys.partnerPublicKey)"
        tone="warning"
      >
        {{ t('keysMissing') }}
      </NoticeBox>
      <div class="side-by-side">
        <FormField label="orgCode"><el-input v-model.trim="orgCode" /></FormField>
        <FormField label="aesKey">
          <el-input
            v-model.trim="keys.aesKey"
            type="password"
            autocomplete="new-password"
            :placeholder="data.hasKeys ? t('keptIfBlank') : ''"
          />
        </FormField>
      </div>
      <FormField label="partnerPublicKey">
        <el-input v-model="keys.partnerPublicKey" type="textarea" :placeholder="data.hasKeys ? t('keptIfBlank') : ''" />
      </FormField>
      <FormField label="signingKey" hint="signingKeyHint" optional>
        <el-input v-model="keys.signingKey" type="textarea" />
      </FormField>
      <FormField v-if="data.ourPublicKey" label="ourPublicKey">
        <el-input :model-value="data.ourPublicKey" type="textarea" readonly />
      </FormField>
    </WhenLoaded>
  </ActionButton>
</template>
