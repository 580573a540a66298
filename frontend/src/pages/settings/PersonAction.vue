<script setup lang="ts">
/** Adds a person, or changes the one given. */
import { ref } from 'vue'
import type { Writer } from '@/api/client'
import type { Schemas } from '@/api/types'
import { ActionButton, FormField } from '@/components'
import { t } from '@/words'
import AccessFields from './AccessFields.vue'

const { person } = defineProps<{ person?: Schemas['Person'] }>()

function stored() {
  const { username = '', displayName = '', roles = [], partnerIds = null, isActive = true } = person ?? {}
  return { username, displayName, roles, partnerIds, isActive, password: '' }
}
const form = ref(stored())

function save(api: Writer, reason: string) {
  const { username, isActive, password, ...fields } = form.value
  if (!person) return api.post('/people', {}, { username, password, ...fields })
  return api.patch('/people/{id}', { id: person.id }, { isActive, password: password || undefined, reason, ...fields })
}
</script>

<template>
  <ActionButton
    :label="person ? 'edit' : 'addPerson'"
    needs="ADMIN"
    :look="person ? 'link' : 'small'"
    :reason="person ? 'optional' : 'none'"
    :ready="form.roles.length > 0"
    :submit="save"
    @open="person && (form = stored())"
    @done="form = stored()"
  >
    <div class="side-by-side">
      <FormField label="username">
        <el-input v-model.trim="form.username" :disabled="Boolean(person)" required />
      </FormField>
      <FormField label="displayName"><el-input v-model="form.displayName" /></FormField>
    </div>
    <FormField label="password" hint="passwordHint">
      <el-input
        v-model="form.password"
        type="password"
        autocomplete="new-password"
        :required="!person"
        :placeholder="person && t('keptIfBlank')"
      />
    </FormField>
    <AccessFields v-model:roles="form.roles" v-model:partner-ids="form.partnerIds" />
    <el-checkbox v-if="person" v-model="form.isActive">{{ t('isActive') }}</el-checkbox>
  </ActionButton>
</template>
