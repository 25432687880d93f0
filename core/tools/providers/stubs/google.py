"""A Google Cloud that is ready at once, and turns references into links as the real one does."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from .server import serve

Json = dict[str, Any]
COMPUTE = "https://www.googleapis.com/compute/v1/"
# The provider's name for each service, and the path that it is given.
SERVICES = {
    "ARTIFACT_REGISTRY": "registry/v1",
    "BIG_QUERY": "bigquery/v2",
    "CLOUD_RUN_V2": "run/v2",
    "COMPUTE": "compute/v1",
    "DNS": "dns/v1",
    "IAM_BETA": "iam/v1",
    "PUBSUB": "pubsub/v1",
    "REDIS": "redis/v1",
    "RESOURCE_MANAGER": "manager/v1",
    "SECRET_MANAGER": "secrets/v1",
    "SQL": "sql/v1beta4",
    "STORAGE": "storage/v1",
}
LONG_RUNNING = ("registry", "run", "redis")
DONE = {"name": "done", "status": "DONE"}
DEFAULTS: dict[str, Json] = {
    "b": {"projectNumber": "123456789012", "storageClass": "STANDARD"},
    "firewalls": {"direction": "INGRESS"},
    "subnetworks": {"purpose": "PRIVATE", "stackType": "IPV4_ONLY"},
    "addresses": {"address": "203.0.113.7", "networkTier": "PREMIUM"},
}


def linked(value: Any) -> Any:  # noqa: ANN401
    if isinstance(value, dict):
        return {key: linked(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [linked(inner) for inner in value]
    path = re.fullmatch(r"(?:.*/)?(projects/.*)", value) if isinstance(value, str) else None
    return COMPUTE + re.sub(r"family/(.*)", r"\1-release-v20250101", path[1]) if path else value


class Cloud:
    def __init__(self) -> None:
        self.objects: dict[str, Json] = {}

    def answer(self, method: str, url: str, body: bytes) -> bytes | None:
        parts = urlsplit(url)
        found = self.handle(
            method, unquote(parts.path), dict(parse_qsl(parts.query)), json.loads(body or "{}")
        )
        return None if found is None else json.dumps(found).encode()

    def handle(self, method: str, path: str, query: dict[str, str], body: Json) -> Json | None:
        service, _, relative = path.strip("/").split("/", 2)
        place, _, verb = f"{service}/{relative}".partition(":")
        if verb == "setIamPolicy":
            self.objects[f"{place}/policy"] = body["policy"]
        if verb:
            return self.objects.get(f"{place}/policy", {"etag": "AA=="})
        if method == "GET":
            return self.objects.get(place) or self.given(relative)
        if place.endswith("/setLabels"):
            self.objects[place.removesuffix("/setLabels")] |= body
            return DONE
        created = self.create(service, place, query, body)
        if service in LONG_RUNNING:
            return {"name": f"{relative}/operations/done", "done": True, "response": created}
        return DONE if service in ("compute", "sql") else created

    @staticmethod
    def given(path: str) -> Json | None:
        """What is there without being created."""
        name = path.rsplit("/", 1)[-1]
        if "/operations/" in path:
            return DONE
        if name == "users":
            return {"items": []}
        if re.search(r"(/machineTypes|/images/family|/zones|^projects)/[^/]+$", path):
            return {
                "name": name,
                "selfLink": linked(path),
                "projectId": name,
                "projectNumber": "123456789012",
            }
        return None

    def create(self, service: str, place: str, query: dict[str, str], body: Json) -> Json:
        collection = place.rsplit("/", 1)[1]
        created = DEFAULTS.get(collection, {}) | body
        chosen = next((value for key, value in query.items() if key.lower().endswith("id")), None)
        if service == "iam":
            project = place.split("/")[2]
            chosen = f"{body['accountId']}@{project}.iam.gserviceaccount.com"
            created = body["serviceAccount"] | {"email": chosen, "projectId": project}
        if service != "pubsub":
            name = chosen or body.get("name") or body["datasetReference"]["datasetId"]
            place = f"{place}/{name.rsplit('/', 1)[-1]}"
        relative = place.split("/", 1)[1]
        if chosen or service == "pubsub":
            created["name"] = relative
        if service == "compute":
            created = linked(created) | {"selfLink": COMPUTE + relative}
            if collection == "instances":
                self.start(place, created)
        if service == "storage":
            created |= {"id": body["name"], "location": body["location"].upper()}
        if service == "dns" and body["visibility"] == "public":
            del created["privateVisibilityConfig"]
        if service == "bigquery":
            created["selfLink"] = f"https://bigquery.googleapis.com/bigquery/v2/{relative}"
        if service == "sql":
            created |= {"state": "RUNNABLE", "project": relative.split("/")[1]}
        self.objects[place] = created
        return created

    def start(self, place: str, instance: Json) -> None:
        """Gives an instance its zone, its address and its boot disk."""
        zone = instance["selfLink"].split("/instances/")[0]
        instance |= {"status": "RUNNING", "zone": zone}
        instance["networkInterfaces"][0] |= {"name": "nic0", "networkIP": "10.0.0.2"}
        boot = instance["disks"][0]
        disk = {"sizeGb": "10", "type": f"{zone}/diskTypes/pd-standard"} | boot.pop("initializeParams")
        boot |= {"source": f"{zone}/disks/{instance['name']}", "mode": "READ_WRITE"}
        self.objects[place.replace("/instances/", "/disks/")] = disk


@contextmanager
def cloud() -> Iterator[dict[str, str]]:
    """Yields the environment that leads the provider to it."""
    with serve(Cloud().answer) as url:
        endpoints = {f"GOOGLE_{name}_CUSTOM_ENDPOINT": f"{url}/{path}/" for name, path in SERVICES.items()}
        yield endpoints | {"GOOGLE_OAUTH_ACCESS_TOKEN": "made-up", "HTTPS_PROXY": url}
