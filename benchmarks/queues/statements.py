INSERT = "INSERT INTO sys_outbox (topic, key, message) VALUES ('benchmark', %s, '{}')"
INSERT_MANY = "INSERT INTO sys_outbox (topic, key, message) SELECT 'benchmark', unnest(%s::bigint[]), '{}'"
