<script setup lang="ts">
import type { RouteLocationRaw } from 'vue-router'
import { t, type Word } from '@/words'

/** Each tab is an address of its own. `current` is for tabs that differ only in their query. */
defineProps<{ tabs: { label: Word; to: RouteLocationRaw; current?: boolean }[] }>()
</script>

<template>
  <nav>
    <RouterLink
      v-for="tab in tabs"
      :key="tab.label"
      :to="tab.to"
      :aria-current="(tab.current ?? tab.to === $route.path) ? 'page' : undefined"
    >
      {{ t(tab.label) }}
    </RouterLink>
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
