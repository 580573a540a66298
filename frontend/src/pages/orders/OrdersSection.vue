<script setup lang="ts">
import { PageHeading, PageTabs } from '@/components'
import { t } from '@/words'
import NewBillOrder from './NewBillOrder.vue'
import NewPayoutOrder from './NewPayoutOrder.vue'
</script>

<template>
  <PageHeading :title="t('orders')">
    <template #actions>
      <NewPayoutOrder />
      <NewBillOrder />
    </template>
  </PageHeading>
  <PageTabs
    :tabs="[
      { label: 'allOrders', to: '/orders' },
      { label: 'findPayment', to: '/orders/payments' },
    ]"
  />
  <RouterView />
</template>
