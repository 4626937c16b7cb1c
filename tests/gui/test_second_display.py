import json
import os
import subprocess
import sys
from pathlib import Path


def test_a_class_with_two_displays(tmp_path):
    screens = [
        {"name": name, "x": x, "y": 0, "width": 1366, "height": 768, "logicalDpi": 96, "dpr": 1}
        for name, x in (("laptop", 0), ("projector", 1366))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    # A relative name, since Qt splits its options at the colon of a drive.
    platform = {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"}
    tests = Path(__file__).with_name("two_displays.py")
    command = [sys.executable, "-m", "pytest", "-q", "-n0", "-p", "no:cacheprovider", tests]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | platform, capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stdout.decode(errors="replace")
