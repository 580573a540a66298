from datetime import timedelta

from core import clock, sql


class Clock:
    """Moves the database's clock, for every process that uses this database. It keeps ticking."""

    offset = timedelta()

    def advance(self, **duration):
        self._shift(self.offset + timedelta(**duration))

    def set(self, moment):
        self._shift(self.offset + (moment - clock.now()))

    def reset(self):
        if self.offset:
            self._shift(timedelta())

    def _shift(self, offset):
        self.offset = offset
        sql.execute(
            "CREATE OR REPLACE FUNCTION roofpay_now() RETURNS timestamptz LANGUAGE sql STABLE PARALLEL SAFE "
            f"RETURN statement_timestamp() + interval '{offset.total_seconds():f} seconds'"
        )
