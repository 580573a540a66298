<script setup lang="ts">
import type { Tone } from '@/codes'
import ToneIcon from './ToneIcon.vue'

defineProps<{ tone: Tone }>()
</script>

<template>
  <div class="notice" :class="`tone-${tone}`">
    <span><ToneIcon :tone /></span>
    <div class="text"><slot /></div>
    <div v-if="$slots.action" class="buttons"><slot name="action" /></div>
  </div>
</template>

<style scoped>
.notice {
  display: flex;
  gap: 8px;
  padding: 9px 12px;
  border: 1px solid color-mix(in srgb, var(--tone) 28%, white);
  border-radius: var(--radius);
  background: color-mix(in srgb, var(--tone) 6%, white);
}
.text {
  flex: 1;
  min-width: 0;
  overflow-wrap: anywhere;
}
.buttons {
  align-self: center;
}
</style>
