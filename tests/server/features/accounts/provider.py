"""An OpenID Connect provider on loopback."""

import json
import time
import uuid

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from tests.server.features.apps.loopback import Loopback

AUDIENCE = "studio-web"


class Key:
    def __init__(self, algorithm="RS256", bits=2048):
        self.algorithm = algorithm
        self.id = uuid.uuid4().hex
        self.private = {
            "RS256": lambda: rsa.generate_private_key(65537, bits),
            "ES256": lambda: ec.generate_private_key(ec.SECP256R1()),
            "EdDSA": ed25519.Ed25519PrivateKey.generate,
        }[algorithm]()

    def published(self):
        public = jwt.get_algorithm_by_name(self.algorithm).to_jwk(self.private.public_key(), True)
        return public | {"kid": self.id, "use": "sig"}


class Provider(Loopback):
    def __init__(self):
        super().__init__()
        self.keys = [Key()]
        self.fetches = 0
        self.discovery = {"issuer": self.url, "jwks_uri": self.url + "/keys"}
        self.flags = ("--oidc-issuer", self.url, "--oidc-audience", AUDIENCE)

    def answer(self, path, headers, body):
        self.fetches += path == "/keys"
        pages = {
            "/.well-known/openid-configuration": self.discovery,
            "/keys": {"keys": [key.published() for key in self.keys]},
        }
        return 200, {}, json.dumps(pages[path]).encode()

    def claims(self, **changed):
        """A claim that is given as None is left out."""
        now = int(time.time())
        usual = {"iss": self.url, "aud": AUDIENCE, "sub": uuid.uuid4().hex, "exp": now + 3600}
        return {name: value for name, value in (usual | changed).items() if value is not None}

    def token(self, key=None, **changed):
        key = key or self.keys[0]
        payload = json.dumps(self.claims(**changed)).encode()
        return jwt.PyJWS().encode(payload, key.private, key.algorithm, {"kid": key.id})
