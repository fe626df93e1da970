import shutil
import subprocess
from pathlib import Path

import pytest

from harness.browser import needed


@pytest.mark.parametrize(
    "script", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda p: p.name
)
def test_in_node(script):
    node = needed(shutil.which("node"), "Node.js")
    result = subprocess.run([node, "--test", script], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
