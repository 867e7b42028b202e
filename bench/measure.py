"""Runs commands: once to check the output and take the peak memory, then against the clock."""
import hashlib
import shlex
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass


@dataclass
class Entry:
    """One command in a race, and afterwards its results."""
    name: str
    command: list
    size: int  # bytes of XML that it reads
    expected: str = None  # SHA-256 of the right output, if known
    digest: str = None
    lines: int = 0
    peak_bytes: int = 0
    seconds: float = 0

    @property
    def speed(self):
        return self.size / 1e6 / self.seconds

    def cells(self):
        return [f"{self.size / 1e6:,.1f}", f"{self.seconds:.3f}", f"{self.speed:,.0f}", f"{self.peak_bytes / 1e6:,.0f}"]


CELL_HEADINGS = ["input MB", "seconds", "MB/s", "peak MB"]


def check(entry):
    # A child of this process would inherit its peak; a child of GNU time does not.
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile("w+", errors="replace") as errors:
        digest, entry.lines = hashlib.sha256(), 0
        with subprocess.Popen(["time", "-f", "%M", "-o", peak.name, *entry.command], stdout=subprocess.PIPE, stderr=errors) as process:
            while chunk := process.stdout.read(1 << 20):
                digest.update(chunk)
                entry.lines += chunk.count(b"\n")
        command = shlex.join(map(str, entry.command))
        if process.returncode:
            errors.seek(0)
            raise SystemExit(f"{entry.name} failed: {command}\n{errors.read()}")
        entry.digest, entry.peak_bytes = digest.hexdigest(), int(peak.read()) * 1024
        if entry.expected not in (None, entry.digest):
            raise SystemExit(f"{entry.name} wrote the wrong rows: {command}")


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def race(entries, runs):
    """Gives each entry its median time. They take turns, so that a busy moment slows them all."""
    for entry in entries:
        check(entry)
    rounds = [[seconds(entry.command) for entry in entries] for _ in range(runs)]
    for entry, times in zip(entries, zip(*rounds)):
        entry.seconds = statistics.median(times)
    return entries
