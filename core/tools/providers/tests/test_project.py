"""The command for users, and the sandbox. Neither needs a real provider."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from probe import project

SOURCE = "registry.terraform.io/acme/vm"
# Runs a copy of the shell in a provider's place, and has it say which of the given paths it sees.
LOOK = """
import subprocess, sys
from pathlib import Path
from probe.measure import laboratory
from probe.sandbox import confined
with laboratory() as scratch:
    script = 'for p; do test -e "$p" && echo "sees $p"; done; while read l _; do echo $l; done </proc/net/dev'
    subprocess.run([*confined(Path(sys.argv[1]), scratch), "-c", script, "sh", scratch, *sys.argv[2:]])
"""


class ProjectTest(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write(".terraform.lock.hcl", f'provider "{SOURCE}" {{\r\n  version = "1.2.0"\r\n}}\r\n')
        for version in ("1.1.0", "1.2.0"):
            for system in ("linux_amd64", "linux_arm64"):
                self.write(f".terraform/providers/{SOURCE}/{version}/{system}/terraform-provider-vm", "")

    def write(self, name: str, text: str) -> Path:
        (path := self.root / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def test_the_locked_version_is_chosen_by_any_end_of_its_source(self) -> None:
        found = list(project.installed(self.root))
        self.assertEqual([it.version for it in found], ["1.2.0"])
        for name in ("vm", "Acme/vm", SOURCE):
            self.assertEqual(project.choose(found, [name], self.root), found)
        with self.assertRaisesRegex(SystemExit, "m is not installed"):
            project.choose(found, ["m"], self.root)

    def test_types_are_found_in_called_modules_too(self) -> None:
        self.write("main.tf", 'resource "vm_host" "a" {}')
        self.write("disks/main.tf.json", '{"resource": {"vm_disk": {}}}')
        self.write("unused/main.tf", 'resource "vm_switch" "a" {}')
        self.write(".terraform/modules/modules.json", json.dumps({"Modules": [{"Dir": "disks"}]}))
        used = {word for word in project.used_words(self.root) if word.startswith("vm_")}
        self.assertEqual(used, {"vm_host", "vm_disk"})

    def test_without_the_sandbox_it_refuses(self) -> None:
        command = [sys.executable, "-m", "probe.project", "--chdir", str(self.root)]
        done = subprocess.run(command, env=os.environ | {"PATH": ""}, capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("will not start a provider", done.stderr)
        self.assertFalse((self.root / project.OUTPUT).exists())

    def test_a_provider_sees_its_scratch_folder_and_loopback_only(self) -> None:
        secret = self.write("credentials", "dummy")
        command = [sys.executable, "-c", LOOK, shutil.which("sh") or "sh", str(secret), str(self.root)]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
        seen = [line for line in lines if line.startswith("sees ")]
        self.assertEqual(len(seen), 1)
        self.assertNotIn(self.root.name, seen[0])
        self.assertEqual([line for line in lines if line.endswith(":")], ["lo:"])
