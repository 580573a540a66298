import { createRouter, createWebHistory, type RouteComponent, type RouteRecordRaw } from 'vue-router'
import AccountList from '@/pages/accounts/AccountList.vue'
import AccountPage from '@/pages/accounts/AccountPage.vue'
import AccountsSection from '@/pages/accounts/AccountsSection.vue'
import BillList from '@/pages/accounts/BillList.vue'
import AttentionPage from '@/pages/AttentionPage.vue'
import ImportPage from '@/pages/imports/ImportPage.vue'
import ImportsPage from '@/pages/imports/ImportsPage.vue'
import NotFoundPage from '@/pages/NotFoundPage.vue'
import OrderPage from '@/pages/order/OrderPage.vue'
import OrderList from '@/pages/orders/OrderList.vue'
import OrdersSection from '@/pages/orders/OrdersSection.vue'
import PaymentPage from '@/pages/payments/PaymentPage.vue'
import PaymentSearch from '@/pages/payments/PaymentSearch.vue'
import BreakList from '@/pages/reconciliation/BreakList.vue'
import BreakPage from '@/pages/reconciliation/BreakPage.vue'
import LedgerList from '@/pages/reconciliation/LedgerList.vue'
import MonthEnd from '@/pages/reconciliation/MonthEnd.vue'
import ReconciliationSection from '@/pages/reconciliation/ReconciliationSection.vue'
import ReversalList from '@/pages/reconciliation/ReversalList.vue'
import ReversalPage from '@/pages/reconciliation/ReversalPage.vue'
import StatementList from '@/pages/reconciliation/StatementList.vue'
import StatementPage from '@/pages/reconciliation/StatementPage.vue'
import SuspendedList from '@/pages/reconciliation/SuspendedList.vue'
import AuditLog from '@/pages/settings/AuditLog.vue'
import CompanyList from '@/pages/settings/CompanyList.vue'
import GatewayList from '@/pages/settings/GatewayList.vue'
import MaintenancePanel from '@/pages/settings/MaintenancePanel.vue'
import PartnerList from '@/pages/settings/PartnerList.vue'
import PeopleList from '@/pages/settings/PeopleList.vue'
import SettingsSection from '@/pages/settings/SettingsSection.vue'
import TokenList from '@/pages/settings/TokenList.vue'
import TaskPage from '@/pages/tasks/TaskPage.vue'
import TasksPage from '@/pages/tasks/TasksPage.vue'

/** The page of one record. */
const one = (list: string, component: RouteComponent): RouteRecordRaw => ({
  path: `${list}/:id(\\d+)`,
  component,
  props: (route) => ({ id: Number(route.params.id) }),
})

const tabs = (components: Record<string, RouteComponent>): RouteRecordRaw[] =>
  Object.entries(components).map(([path, component]) => ({ path, component }))

// Every page is in the first download, so that moving between them needs no connection and survives an upgrade.
const routes: RouteRecordRaw[] = [
  { path: '/', component: AttentionPage },
  { path: '/orders', component: OrdersSection, children: tabs({ '': OrderList, payments: PaymentSearch }) },
  one('/orders', OrderPage),
  one('/orders/payments', PaymentPage),
  {
    path: '/accounts',
    component: AccountsSection,
    children: [
      { path: '', component: AccountList },
      { path: 'bills', component: BillList, props: { source: '/bills' } },
      { path: 'reviewed', component: BillList, props: { source: '/bills/reviewed' } },
    ],
  },
  one('/accounts', AccountPage),
  { path: '/imports', component: ImportsPage },
  one('/imports', ImportPage),
  {
    path: '/reconciliation',
    component: ReconciliationSection,
    redirect: '/reconciliation/breaks',
    children: tabs({
      breaks: BreakList,
      suspended: SuspendedList,
      reversals: ReversalList,
      statements: StatementList,
      ledger: LedgerList,
      'month-end': MonthEnd,
    }),
  },
  one('/reconciliation/breaks', BreakPage),
  one('/reconciliation/reversals', ReversalPage),
  one('/reconciliation/statements', StatementPage),
  { path: '/tasks', component: TasksPage },
  one('/tasks', TaskPage),
  {
    path: '/settings',
    component: SettingsSection,
    redirect: '/settings/partners',
    children: tabs({
      partners: PartnerList,
      companies: CompanyList,
      gateways: GatewayList,
      people: PeopleList,
      tokens: TokenList,
      audit: AuditLog,
      maintenance: MaintenancePanel,
    }),
  },
  { path: '/:unknown(.*)', component: NotFoundPage },
]

export const router = createRouter({
  history: createWebHistory(),
  routes,
  scrollBehavior(to, from, saved) {
    if (to.hash === '#records' && document.querySelector(to.hash)) return { el: to.hash, behavior: 'smooth' }
    return saved ?? (to.path !== from.path && { top: 0 })
  },
})
