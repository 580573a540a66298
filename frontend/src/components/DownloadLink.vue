<script setup lang="ts">
import { t, type Word } from '@/words'

const { label = 'export' } = defineProps<{ href: string; label?: Word; look?: 'small' | 'link' }>()
</script>

<template>
  <a v-if="look === 'link'" :href download>{{ t(label) }}</a>
  <el-button v-else tag="a" :size="look" :href download>{{ t(label) }}</el-button>
</template>
