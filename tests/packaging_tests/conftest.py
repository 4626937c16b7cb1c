import sys
from pathlib import Path

# As run.py does: packaging/ cannot be a package, or it would hide the library of that name.
sys.path.append(str(Path(__file__).resolve().parents[2] / "packaging"))
