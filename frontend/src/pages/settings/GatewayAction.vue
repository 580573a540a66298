<script setup lang="ts">
/** Gives a paying account a gateway, or changes the one given. The server describes each kind's settings. */
import { computed, ref } from 'vue'
import type { Writer } from '@/api/client'
import type { Schemas } from '@/api/types'
import { GATEWAY_KINDS, GATEWAY_LIMITS } from '@/codes/settings'
import { ActionButton, CodeSelect, CompanySelect, FormField, WhenLoaded } from '@/components'
import { useRead } from '@/composables/useRead'
import { inLanguage, t } from '@/words'
import GatewaySetting, { type SettingsSchema } from './GatewaySetting.vue'

const { gateway } = defineProps<{ gateway?: Schemas['Gateway'] }>()

const kinds = useRead('/gateways/kinds', () => ({}), { restMs: Infinity })
const stored = () => ({ companyNo: gateway?.companyNos[0], kind: gateway?.kind ?? 'TJB_PAYMENT', sameBank: false })
const form = ref(stored())
// Only what was changed is sent; the server keeps the rest, secrets included.
const settings = ref<Record<string, unknown>>({})
const limits = ref<Partial<Record<keyof typeof GATEWAY_LIMITS, number>>>({})

const schema = computed(
  () => kinds.data?.find(({ kind }) => kind === form.value.kind)?.schema as SettingsSchema | undefined,
)
const kept = computed(() => (gateway?.kind === form.value.kind ? gateway.settings : undefined))
const names = computed(() => {
  const needed = schema.value?.required ?? []
  return [
    needed,
    Object.keys(schema.value?.properties ?? {})
      .filter((name) => !needed.includes(name))
      .toReversed(),
  ] as const
})

const save = (api: Writer) => api.post('/gateways', {}, { ...form.value, ...limits.value, settings: settings.value })

function forget() {
  form.value = stored()
  settings.value = {}
  limits.value = {}
}
</script>

<template>
  <ActionButton
    :label="gateway ? 'edit' : 'addGateway'"
    explain="gatewayExplained"
    needs="ADMIN"
    :look="gateway ? 'link' : 'small'"
    reason="none"
    :width="620"
    :ready="Boolean(form.companyNo)"
    :submit="save"
    @done="forget"
  >
    <div class="side-by-side">
      <FormField label="payingCompany">
        <CompanySelect v-model="form.companyNo" :disabled="Boolean(gateway?.companyNos.length)" />
      </FormField>
      <FormField label="kind">
        <CodeSelect v-model="form.kind" :codes="GATEWAY_KINDS" @change="settings = {}" />
      </FormField>
    </div>
    <WhenLoaded :reading="kinds">
      <GatewaySetting v-for="name in names[0]" :key="name" v-model="settings[name]" :name :schema="schema!" :kept />
      <el-checkbox v-if="kept && (settings.url || settings.folder)" v-model="form.sameBank">
        {{ t('sameBank') }}
      </el-checkbox>
      <details :open="!names[0].length">
        <summary>{{ t('whatTheBankDoes') }}</summary>
        <div class="stack">
          <GatewaySetting v-for="name in names[1]" :key="name" v-model="settings[name]" :name :schema="schema!" :kept />
        </div>
      </details>
    </WhenLoaded>
    <details>
      <summary>{{ t('limitsAndBreaker') }}</summary>
      <div class="stack">
        <el-form-item v-for="(label, name) in GATEWAY_LIMITS" :key="name" :label="inLanguage(label)">
          <el-input-number
            :model-value="limits[name] ?? gateway?.[name]"
            :controls="false"
            align="left"
            @change="limits[name] = $event ?? undefined"
          />
        </el-form-item>
      </div>
    </details>
  </ActionButton>
</template>
