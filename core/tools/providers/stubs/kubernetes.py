"""A cluster that fills in the few fields that the provider waits for or reads back.

Objects arrive as protocol buffers. There, a message that is appended to another is merged into it.
"""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from .server import serve

MAGIC = b"k8s\0"
VERSION = b'{"major": "1", "minor": "33", "gitVersion": "v1.33.0"}'
TYPE, OBJECT = 1, 2
METADATA, SPEC, STATUS = 1, 2, 3
NAME, UID, RESOURCE_VERSION = 1, 5, 6
CLUSTER_IP, JOB_SELECTOR, PHASE = 3, 4, 1
DATA, STRING_DATA = 2, 4
# Of specs: one replica; a history of three jobs that succeeded and one that failed.
DEFAULTS = {"deployments": b"\x08\x01", "statefulsets": b"\x08\x01", "cronjobs": b"\x30\x03\x38\x01"}


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number: int, content: bytes) -> bytes:
    return varint(number << 3 | 2) + varint(len(content)) + content


def read(message: bytes, wanted: int) -> bytes:
    """The first field of this number. Those before it must be strings or messages."""
    number, length, at = message[0] >> 3, 0, 1
    while True:
        length |= (message[at] & 127) << 7 * (at - 1)
        at += 1
        if message[at - 1] < 128:
            return message[at : at + length] if number == wanted else read(message[at + length :], wanted)


@contextmanager
def cluster() -> Iterator[dict[str, str]]:
    """Yields the environment that leads the provider to it."""
    objects = {"/version": VERSION}

    def answer(method: str, url: str, body: bytes) -> bytes | None:
        path = url.partition("?")[0]
        if method != "POST":
            return objects.get(path)
        kind, envelope = path.rsplit("/", 1)[1], body.removeprefix(MAGIC)
        sent = read(envelope, OBJECT)
        place = f"{path}/{read(read(sent, METADATA), NAME).decode()}"
        uid = str(uuid.uuid5(uuid.NAMESPACE_URL, place)).encode()
        sent += field(METADATA, field(UID, uid) + field(RESOURCE_VERSION, b"1"))
        sent = field(SPEC, DEFAULTS[kind]) + sent if kind in DEFAULTS else sent
        if kind == "secrets":
            sent += field(DATA, read(sent, STRING_DATA))  # its first entry
        if kind == "jobs":
            sent += field(SPEC, field(JOB_SELECTOR, b""))
        if kind == "services":
            sent += field(SPEC, field(CLUSTER_IP, b"10.96.0.20"))
        if kind == "persistentvolumeclaims":
            sent += field(STATUS, field(PHASE, b"Bound"))
        if kind == "resourcequotas":
            sent += field(STATUS, read(sent, SPEC))
        objects[place] = MAGIC + field(TYPE, read(envelope, TYPE)) + field(OBJECT, sent)
        return objects[place]

    with serve(answer) as url:
        yield {"KUBE_HOST": url}
