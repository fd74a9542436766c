"""Checks that every platform can install the program from wheels alone, and so with no compiler."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
SYSTEMS = ["manylinux_2_28", "apple-darwin", "pc-windows-msvc"]


def fault(python, processor, system):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet"]
    command += ["--constraint", "constraints.txt", "--only-binary", ":all:", "--system-certs"]
    command += ["--python", sys.executable, "--python-version", python]
    command += ["--python-platform", f"{processor}-{system}"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode and f"Python {python} on {processor}-{system}:\n{done.stderr}"


if __name__ == "__main__":
    platforms = list(product(PYTHONS, ["x86_64", "aarch64"], SYSTEMS))
    with ThreadPoolExecutor(3) as pool:
        faults = [each for each in pool.map(lambda each: fault(*each), platforms) if each]
    print(*faults, f"{len(platforms) - len(faults)} of {len(platforms)} platforms have wheels.")
    sys.exit(bool(faults))
