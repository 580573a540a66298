<script setup lang="ts">
import type { Tone } from '@/codes'
import { ToneIcon } from '@/components'

defineProps<{ title: string; tone: Tone; result: string }>()
</script>

<template>
  <section :aria-label="title">
    <h2 class="muted">{{ title }}</h2>
    <p class="result state">
      <ToneIcon :tone />
      {{ result }}
    </p>
    <div class="muted small"><slot /></div>
  </section>
</template>

<style scoped>
section {
  padding: 10px 16px 12px;
  overflow-wrap: anywhere;
}
section + section {
  border-left: 1px solid var(--hairline);
}
h2 {
  font-size: 12px;
  font-weight: 400;
}
.result {
  margin: 1px 0 2px;
  font-size: 16px;
  font-weight: 600;
}
</style>
