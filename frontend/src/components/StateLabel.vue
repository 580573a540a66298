<script setup lang="ts">
import { computed } from 'vue'
import { type Codes, nameOf } from '@/codes'
import ToneIcon from './ToneIcon.vue'

const { codes, value } = defineProps<{ codes: Codes; value: string }>()
const tone = computed(() => (codes[value] ? codes[value][2] : 'unknown'))
</script>

<template>
  <span :class="{ state: tone }">
    <ToneIcon v-if="tone" :tone />
    <span>{{ nameOf(codes, value) }}</span>
  </span>
</template>
