<script setup lang="ts">
/** What an audited action changed, field by field. */
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import { fieldName } from '@/codes/fields'
import { t } from '@/words'

const { entry } = defineProps<{ entry: Schemas['AuditEntry'] }>()

function shown(value: unknown): string {
  if (typeof value === 'boolean') return t(value ? 'yes' : 'no')
  return value && typeof value === 'object' ? JSON.stringify(value) : String(value ?? '') || '–'
}

const changes = computed(() => {
  const sides = [entry.before, entry.after].map((side) => Object(side) as Record<string, unknown>)
  return [...new Set(sides.flatMap(Object.keys))].map((name) => {
    const [from, to] = sides.map((side) => (name in side ? shown(side[name]) : undefined))
    return { name, text: from === undefined || from === to ? to : `${from} → ${to ?? ''}` }
  })
})
</script>

<template>
  <details v-if="changes.length">
    <summary>{{ t('open') }}</summary>
    <p v-for="{ name, text } in changes" :key="name">
      <span class="muted">{{ fieldName(name) }}</span>
      {{ text }}
    </p>
  </details>
</template>
