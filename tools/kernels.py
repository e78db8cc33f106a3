"""Start a test's kernel as a fork of one process that has the libraries loaded.

Importing them is most of a notebook's time. Each kernel is still a process of its own, and none
of the course is loaded before it starts.
"""

import gc
import multiprocessing
import os
import sys
from typing import Any

from jupyter_client.launcher import launch_kernel

LIBRARIES = [
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "ipywidgets",
    "pandas",
    "matplotlib.pyplot",
]
LIBRARIES += [f"sklearn.{name}" for name in ("dummy", "ensemble", "linear_model", "pipeline")]
FORKS = multiprocessing.get_context("forkserver") if sys.platform == "linux" else None


class Forked:
    """As much of `Popen` as jupyter_client uses."""

    stdin = stdout = stderr = None

    def __init__(self, arguments: list[str], cwd: str | None, env: dict[str, str]) -> None:
        FORKS.set_forkserver_preload([__name__, *LIBRARIES])
        ours, theirs = FORKS.Pipe()
        self._process = FORKS.Process(target=_kernel, args=(arguments, cwd, env, theirs))
        self._process.start()
        theirs.close()
        self.pid = ours.recv()  # it has a process group of its own by now, to be signalled
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self) -> int | None:
        return self._process.exitcode

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)

    def wait(self) -> int | None:
        self._process.join()
        return self.poll()


def launch(command: list[str], **options: Any) -> Any:
    """In place of `launch_kernel`."""
    if not FORKS or command[0] != sys.executable:
        return launch_kernel(command, **options)
    arguments = command[command.index("ipykernel_launcher") + 1 :]
    return Forked(arguments, options.get("cwd"), dict(options.get("env") or os.environ))


def _kernel(arguments: list[str], cwd: str | None, env: dict[str, str], ready: Any) -> None:
    import matplotlib
    import pandas
    from ipykernel.kernelapp import IPKernelApp

    gc.freeze()  # or each collection would visit, and so copy, all that was loaded
    os.setsid()
    ready.send(os.getpid())
    os.environ.update(env)
    os.chdir(cwd or ".")
    # What the two libraries choose when it is a kernel that imports them.
    matplotlib.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
    pandas.options.display.max_columns = 20
    IPKernelApp.launch_instance([*arguments, "--HistoryManager.enabled=False", "--log-level=ERROR"])
