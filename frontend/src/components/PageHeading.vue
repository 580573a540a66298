<script setup lang="ts">
import { watchEffect } from 'vue'

const { title } = defineProps<{ title: string; parent?: { title: string; to: string } }>()
watchEffect(() => (document.title = `${title} · Roofpay`))
</script>

<template>
  <header>
    <template v-if="parent">
      <RouterLink :to="parent.to">{{ parent.title }}</RouterLink>
      <span class="faint" aria-hidden="true">/</span>
    </template>
    <h1>{{ title }}</h1>
    <slot />
    <div class="buttons"><slot name="actions" /></div>
  </header>
</template>

<style scoped>
header {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 12px;
  min-height: 32px;
}
.buttons {
  margin-left: auto;
}
</style>
