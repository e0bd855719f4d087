#!lua flags=no-writes
-- A document and the fingerprint of one request id, at the same instant.
return {redis.call('GET', KEYS[1]), redis.call('HGET', KEYS[2], ARGV[1])}
