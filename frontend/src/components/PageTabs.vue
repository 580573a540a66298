<script setup lang="ts">
import { t, type Word } from '@/words'

/** Each tab is an address of its own. */
defineProps<{ tabs: { label: Word; to: string }[] }>()
</script>

<template>
  <nav>
    <RouterLink v-for="tab in tabs" :key="tab.to" :to="tab.to">{{ t(tab.label) }}</RouterLink>
  </nav>
</template>

<style scoped>
nav {
  display: flex;
  gap: 24px;
  border-bottom: 1px solid var(--line);
}
a {
  margin-bottom: -1px;
  padding: 4px 0 8px;
  border-bottom: 2px solid transparent;
  color: var(--muted);
  font-size: 14px;
  text-decoration: none;
}
a[aria-current] {
  border-color: var(--accent);
  color: var(--ink);
  font-weight: 600;
}
</style>
