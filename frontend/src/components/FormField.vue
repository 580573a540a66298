<script setup lang="ts">
import { t, type Word } from '@/words'

defineProps<{ label: Word; hint?: Word; optional?: boolean }>()
</script>

<template>
  <el-form-item :label="optional ? t('optionalField', { label: t(label) }) : t(label)">
    <slot />
    <p v-if="hint" class="hint">{{ t(hint) }}</p>
  </el-form-item>
</template>

<style scoped>
.hint {
  width: 100%;
  margin-top: 4px;
  color: var(--muted);
  font-size: 12px;
  line-height: 1.5;
}
</style>
