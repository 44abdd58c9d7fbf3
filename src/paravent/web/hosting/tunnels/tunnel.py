"""The server's one tunnel. Nothing of it is stored, so a server always starts with none."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from paravent.web.hosting.tunnels.programs import Program, Progress, environment

PATIENCE = {"starting": 60.0, "awaiting-approval": 600.0}  # seconds from the tap
_SUPERVISOR = Path(__file__).with_name("supervisor.py")
_LINES_KEPT, _LONGEST_LINE = 8, 2_000
_SECONDS_TO_END = 5
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Run:
    """One start of a program, followed until it ends."""

    def __init__(self, program: Program, command: list[str]) -> None:
        self.program, self.progress = program, Progress("starting")
        self._lines: deque[str] = deque(maxlen=_LINES_KEPT)
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", str(_SUPERVISOR), *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment(),
            start_new_session=True,
            creationflags=_NO_WINDOW,
        )
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    @property
    def last_lines(self) -> str:
        return "\n".join(self._lines.copy())

    @property
    def has_ended(self) -> bool:
        return self.progress.phase in ("failed", "lost")

    def end(self) -> None:
        self._ask_to_end()
        self._watcher.join(_SECONDS_TO_END)

    def _ask_to_end(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()

    def _watch(self) -> None:
        reader = threading.Thread(target=self._read, daemon=True)
        reader.start()
        is_late = self._wait()
        self._ask_to_end()
        self._process.wait()
        if sys.platform != "win32":
            with suppress(OSError):  # whatever the program left behind
                os.killpg(self._process.pid, signal.SIGKILL)
        reader.join(_SECONDS_TO_END)
        last = self.progress
        self.progress = replace(
            last,
            phase="failed" if last.phase in PATIENCE else "lost",
            trouble=last.trouble or ("page.remote.trouble.late" if is_late else ""),
        )

    def _wait(self) -> bool:
        """Until the program ends, or is too late in opening the tunnel, which is what this tells."""
        since = time.monotonic()
        while (patience := PATIENCE.get(self.progress.phase)) is not None:
            if time.monotonic() - since > patience:
                return True
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0.2)
                return False
        self._process.wait()
        return False

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while (raw := output.readline(_LONGEST_LINE)) and not self.has_ended:
                if line := raw.decode(errors="replace").strip():
                    self._lines.append(line)
                    self.progress = self.program.read(self.progress, line)


class Tunnel:
    def __init__(self) -> None:
        self.port = 0  # on loopback, where the server listens for the tunnel alone
        self.run: Run | None = None
        self._lock = threading.Lock()

    @property
    def origin(self) -> str:
        progress = run.progress if (run := self.run) else Progress()
        return progress.address if progress.phase in ("open", "reconnecting") else ""

    @property
    def lasting_origin(self) -> str:
        return self.origin if (run := self.run) and run.program.lasts else ""

    def start(self, program: Program, path: str) -> None:
        """Does nothing while one is running."""
        with self._lock:
            if self.run is None or self.run.has_ended:
                self.run = Run(program, [path, *program.arguments, f"http://127.0.0.1:{self.port}"])

    def stop(self) -> None:
        with self._lock:
            run, self.run = self.run, None
            if run:
                run.end()
