#!lua flags=no-writes
-- Read a document and the fingerprint of one request id, both at the same instant.
return {redis.call('GET', KEYS[1]), redis.call('HGET', KEYS[2], ARGV[1])}
