<script setup lang="ts">
defineProps<{ title?: string; hint?: string }>()
</script>

<template>
  <section class="panel" :aria-label="title">
    <header v-if="title || $slots.filters || $slots.actions">
      <h2 v-if="title">{{ title }}</h2>
      <span v-if="hint" class="muted">{{ hint }}</span>
      <slot name="filters" />
      <div class="buttons"><slot name="actions" /></div>
    </header>
    <slot />
  </section>
</template>

<style scoped>
header {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 10px;
  min-height: 44px;
  padding: 7px 16px;
  border-bottom: 1px solid var(--hairline);
}
header > .buttons {
  margin-left: auto;
}
.panel > :deep(.load-problem) {
  margin: 12px 16px;
}
</style>
