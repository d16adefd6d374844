"""Keys and certificates, made with the openssl command."""

import base64
import hashlib
import ssl
import subprocess
from collections import namedtuple

Certificate = namedtuple("Certificate", "path key")


def openssl(*arguments, data=None):
    return subprocess.run(["openssl", *arguments], input=data, capture_output=True,
                          check=True).stdout


def certificate(world, name, authority=None, address="127.0.0.1"):
    """A new key and its certificate, signed by itself unless there is an authority."""
    made = Certificate(world.folder / f"{name}.pem", world.folder / f"{name}.key")
    signer = ["-CA", authority.path, "-CAkey", authority.key] if authority else []
    openssl("req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", f"/CN={name}", "-addext",
            f"subjectAltName=IP:{address}", "-out", made.path, "-keyout", made.key, *signer)
    return made


def fingerprint(made):
    key = openssl("pkey", "-in", made.key, "-pubout", "-outform", "DER")
    return "SHA256:" + base64.b64encode(hashlib.sha256(key).digest()).decode().rstrip("=")


def trusting_context():
    """A TLS client's context that accepts any certificate."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
