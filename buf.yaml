# Read by `scripts/generate --lint` and `--breaking`.
version: v2
lint:
  use:
    - STANDARD
    - COMMENTS
  except:
    # AIP-131 to AIP-136 have a method return the resource itself, so many methods return Match,
    # and AIP-135 has a deletion return google.protobuf.Empty.
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_RESPONSE_STANDARD_NAME
breaking:
  use:
    - FILE
  except:
    # The release declared no level. To declare one changes nothing on the wire.
    - RPC_SAME_IDEMPOTENCY_LEVEL
