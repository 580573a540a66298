<script setup lang="ts">
import { Search } from '@element-plus/icons-vue'
import { ref, watchEffect } from 'vue'

defineProps<{ label: string }>()
const search = defineModel<string>()
const typed = ref('')
watchEffect(() => (typed.value = search.value ?? ''))
</script>

<template>
  <el-input
    v-model="typed"
    class="search"
    clearable
    :prefix-icon="Search"
    :placeholder="label"
    :aria-label="label"
    @change="search = $event.trim()"
  />
</template>

<style scoped>
.search {
  width: 330px;
}
</style>
