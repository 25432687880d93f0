"""Runs the real tools, with a mock cloud on loopback where a case needs one."""

from __future__ import annotations

import json
import os
import re
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import casefile
from observe import Json, observe, plan_body

TOOLS = {"terraform": "terraform", "opentofu": "tofu"}
CLOUD = re.compile(r'"(aws|openstack)_')
NEEDS_INIT = re.compile(r'module\b|provider|"(aws|openstack|random|null|local|time|tls)_')
QUIET = {"CHECKPOINT_DISABLE": "1", "TF_IN_AUTOMATION": "1", "TF_INPUT": "0"}


@contextmanager
def mock_cloud() -> Iterator[dict[str, str]]:
    """Starts moto on loopback and yields the settings that send every request to it."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    command = ["moto_server", "-H", "127.0.0.1", "-p", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as moto:
        try:
            while subprocess.run(["curl", "-s", url], capture_output=True).returncode:
                if moto.poll() is not None:
                    raise RuntimeError("moto_server did not start")
                time.sleep(0.3)
            yield {
                **dict.fromkeys(("AWS_ENDPOINT_URL", "OS_AUTH_URL", "HTTP_PROXY", "HTTPS_PROXY"), url),
                **dict.fromkeys(("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"), "mock"),
                **dict.fromkeys(("AWS_EC2_METADATA_DISABLED", "OS_DELAYED_AUTH"), "true"),
                **dict.fromkeys(("NO_PROXY", "no_proxy"), ""),
                "AWS_REGION": "us-east-1",
                "AWS_MAX_ATTEMPTS": "1",
            }
        finally:
            moto.terminate()


class Tool:
    def __init__(self, binary: str, directory: Path, env: dict[str, str]) -> None:
        self.binary, self.directory, self.env = binary, directory, os.environ | QUIET | env

    def run(self, *args: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.binary, *args], cwd=self.directory, env=self.env, input=stdin,
            capture_output=True, encoding="utf-8", timeout=600,
        )  # fmt: skip

    def diagnostics(self, command: str, *args: str) -> tuple[bool, list[Json]]:
        done = self.run(command, "-json", *args)
        events = [json.loads(line) for line in done.stdout.split("\n") if line.startswith("{")]
        found = [event["diagnostic"] for event in events if event.get("type") == "diagnostic"]
        if done.returncode and not any(d["severity"] == "error" for d in found):
            raise RuntimeError(f"{self.binary} {command} failed: {done.stdout}{done.stderr}")
        return done.returncode == 0, found

    def failure(self, found: list[Json]) -> Json:
        """After a syntax error only the first counts: the rest come from one parser's recovery."""
        errors = [d for d in found if d["severity"] == "error"]
        if len(errors) > 1 and self.run("fmt", "-write=false", "-recursive").returncode:
            found = errors[:1]
        return observe({}, found)

    def step(self, step: casefile.Step, init: bool, with_text: bool) -> Json:
        if init:
            ok, found = self.diagnostics("init")
            if not ok:
                return self.failure([d for d in found if d.get("range")] or found)
        ok, found = self.diagnostics("plan", "-out=saved.plan", *step.flags)
        if not ok:
            return self.failure(found)
        plan = json.loads(self.run("show", "-json", "saved.plan").stdout)
        text = self.run("show", "-no-color", "saved.plan").stdout if with_text else None
        if step.command == "apply":
            found += [d for d in self.diagnostics("apply", "saved.plan")[1] if d["severity"] == "error"]
        seen = observe(plan, found)
        if text is not None and "errors" not in seen:
            seen["text"] = plan_body(text)
        return seen
