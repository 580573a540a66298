<script setup lang="ts">
import { computed } from 'vue'
import { nameOf } from '@/codes'
import { BANK_FILE_FIELDS, GATEWAY_SETTINGS, STATEMENT_FIELDS } from '@/codes/settings'
import { CodeSelect } from '@/components'
import { t } from '@/words'

interface Setting {
  type?: string
  enum?: string[]
  default?: unknown
  writeOnly?: boolean
  $ref?: string
}
export type SettingsSchema = {
  properties: Record<string, Setting>
  required?: string[]
  $defs: Record<string, Setting>
}
type FileColumn = { header: string; field: string; text?: string }

const { name, schema, kept } = defineProps<{ name: string; schema: SettingsSchema; kept?: Record<string, unknown> }>()
const changed = defineModel<unknown>()

const setting = computed(() => {
  const described = schema.properties[name]
  return { ...schema.$defs[described?.$ref?.split('/').at(-1) ?? ''], ...described }
})
// Each control below is shown only for the type of value that it edits.
const value = computed({
  get: () => (changed.value ?? kept?.[name] ?? setting.value.default) as never,
  set: (to: unknown) => (changed.value = to),
})

const required = computed(() => schema.required?.includes(name))

const fileColumns = computed<FileColumn[]>(() => value.value)
const changeColumn = (index: number, change: Partial<FileColumn>) =>
  (changed.value = fileColumns.value.with(index, { ...fileColumns.value[index]!, ...change }))

const headers = computed<Record<string, string>>(() => value.value)
const nameColumn = (field: string, header: string) =>
  (changed.value = Object.fromEntries(Object.entries({ ...headers.value, [field]: header }).filter(([, text]) => text)))
</script>

<template>
  <el-checkbox v-if="setting.type === 'boolean'" v-model="value">{{ nameOf(GATEWAY_SETTINGS, name) }}</el-checkbox>
  <details v-else-if="name === 'statementColumns'">
    <summary>{{ nameOf(GATEWAY_SETTINGS, name) }}</summary>
    <div class="thirds headers">
      <el-form-item v-for="(_, field) in STATEMENT_FIELDS" :key="field" :label="nameOf(STATEMENT_FIELDS, field)">
        <el-input :model-value="headers[field]" @input="nameColumn(field, $event)" />
      </el-form-item>
    </div>
  </details>
  <div v-else-if="name === 'columns'" class="stack">
    <p>{{ nameOf(GATEWAY_SETTINGS, name) }}</p>
    <div v-for="(column, index) in fileColumns" :key="index" class="entry">
      <el-input
        :model-value="column.header"
        :aria-label="t('column')"
        required
        @input="changeColumn(index, { header: $event })"
      />
      <CodeSelect
        :model-value="column.field"
        :codes="BANK_FILE_FIELDS"
        :aria-label="t('kind')"
        @change="changeColumn(index, { field: $event })"
      />
      <el-input
        v-if="column.field === 'TEXT'"
        :model-value="column.text"
        :aria-label="t('note')"
        @input="changeColumn(index, { text: $event })"
      />
      <el-button link type="primary" @click="changed = fileColumns.toSpliced(index, 1)">{{ t('remove') }}</el-button>
    </div>
    <el-button @click="changed = [...fileColumns, { header: '', field: 'TEXT' }]">{{ t('add') }}</el-button>
  </div>
  <el-form-item v-else :label="nameOf(GATEWAY_SETTINGS, name)">
    <el-select v-if="setting.enum" v-model="value">
      <el-option v-for="each in setting.enum" :key="each" :value="each" />
    </el-select>
    <el-input
      v-else-if="setting.writeOnly"
      v-model="value"
      type="password"
      autocomplete="new-password"
      :required="required && !kept"
      :placeholder="kept && t('keptIfBlank')"
      @change="changed = $event || undefined"
    />
    <el-input v-else-if="setting.type === 'string'" v-model.trim="value" :required />
    <el-input-number v-else v-model="value" :controls="false" align="left" />
  </el-form-item>
</template>

<style scoped>
.headers {
  gap: 8px;
}
</style>
