"""Formulas are typeset on several threads."""

import subprocess
import sys

# In a new process, since a letter is read from the font only the first time.
DIGEST = """
import hashlib, string, sys
from concurrent.futures import ThreadPoolExecutor
from logreg_gui.ui.look.typesetting import svg_of

svg_of("1", "black")
sys.setswitchinterval(1e-6)
with ThreadPoolExecutor(int(sys.argv[1])) as pool:
    pictures = pool.map(lambda letter: svg_of(letter, "black"), string.ascii_letters)
print(hashlib.sha256("".join(pictures).encode()).hexdigest())
"""


def test_letters_keep_their_shapes_when_typeset_at_once():
    alone, together = (
        subprocess.check_output([sys.executable, "-c", DIGEST, threads]) for threads in "18"
    )
    assert alone == together
