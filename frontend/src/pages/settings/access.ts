import type { Schemas } from '@/api/types'
import { nameOf } from '@/codes'
import { ROLES } from '@/codes/settings'
import type { Column } from '@/components'
import { t } from '@/words'

/** What a person or a token may do, and for which partners. Null is every partner. */
export type Access = Pick<Schemas['Person'], 'roles' | 'partnerIds'>

export const ACCESS_COLUMNS: Column<Access>[] = [
  { value: ({ roles }) => roles.map((role) => nameOf(ROLES, role)).join(', '), label: 'roles' },
  {
    value: ({ partnerIds }) => (partnerIds ? t('somePartners', { count: partnerIds.length }) : t('allPartners')),
    label: 'partner',
  },
]
