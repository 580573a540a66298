<script setup lang="ts">
import { computed } from 'vue'
import { codeOf, type Codes, nameOf } from '@/codes'
import ToneIcon from './ToneIcon.vue'

const { codes, value } = defineProps<{ codes: Codes; value: string }>()
const tone = computed(() => codeOf(codes, value)[2])
</script>

<template>
  <span :class="{ state: tone }">
    <ToneIcon v-if="tone" :tone />
    <span>{{ nameOf(codes, value) }}</span>
  </span>
</template>
