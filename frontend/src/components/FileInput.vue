<script setup lang="ts">
import { t } from '@/words'

const { accept = '.csv,.txt,.xlsx,.xls' } = defineProps<{ accept?: string }>()
const file = defineModel<File>()

function choose(event: Event) {
  const input = event.target as HTMLInputElement
  file.value = input.files?.[0]
  // Otherwise choosing the same file again, after mending it, would go unnoticed.
  input.value = ''
}
</script>

<template>
  <label>
    <span :class="{ muted: !file }">{{ file?.name ?? t('chooseFile') }}</span>
    <input type="file" :accept :aria-label="t('file')" @change="choose" />
  </label>
</template>

<style scoped>
label {
  position: relative;
  width: 100%;
  padding: 14px;
  border: 1px dashed var(--faint);
  border-radius: var(--radius);
  background: var(--wash);
  text-align: center;
}
label:focus-within {
  outline: 2px solid var(--accent);
}
/* The native control covers the box unseen, so that a dropped file lands on it. */
input {
  position: absolute;
  inset: 0;
  width: 100%;
  opacity: 0;
  cursor: pointer;
}
</style>
