"""How the server and its tools check the certificates of those they connect to."""

import ssl


def allow_plain_authorities(context: ssl.SSLContext) -> ssl.SSLContext:
    """Let the context trust a private CA that was made by plain `openssl req -x509`.

    Python 3.13 refuses such a CA by default, because it has no key usage extension. The chain and
    the host name are still checked.
    """
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
