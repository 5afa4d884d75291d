"""Times the command `intent` on hetnet as a whole process, and a sentence in the library.

python benchmarks/intents.py
"""

import json
import os
import subprocess
import sys
import tempfile
import time

SENTENCE = "cut power by 20% but keep URLLC delay under 5 ms"
CASES = (
    (SENTENCE, "--parse-only"),
    (SENTENCE, "--hours", "1"),
    (SENTENCE,),
    ("reduce delay", "--hours", "1"),
    ("reduce delay",),
)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["RANLOOM_WORKSPACE"]:
        for text, *flags in CASES:
            began = time.perf_counter()
            command = [sys.executable, "-m", "ranloom", "intent", text, *flags, "--json"]
            result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
            said = f"{result.get('verdict', result['kind'])} {', '.join(result.get('apps', ()))}"
            print(f"| {text} | {' '.join(flags)} | {said} | {time.perf_counter() - began:.1f} s |")
