"""Start kernels quickly, and reliably while test workers run side by side.

Jupyter picks free ports and only later starts the kernel that binds them, so another worker's
connection can take one in between.
"""

import itertools
import os
import socket
from contextlib import suppress

import nbval.kernel
from jupyter_client.connect import LocalPortCache
from jupyter_client.provisioning import local_provisioner

from tools import kernels

WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
# Below the range that the system hands out to connections, and apart from the other workers'.
PORTS = itertools.cycle(range(20_000 + 500 * WORKER, 20_500 + 500 * WORKER))
start_new_kernel = nbval.kernel.start_new_kernel


def own_port(cache, ip):
    for port in itertools.islice(PORTS, 500):
        with suppress(OSError), socket.create_server((ip, port)):
            cache.currently_used_ports.add(port)
            return port
    raise OSError("no free port for a kernel")


def start_or_try_again(**options):
    """No cell has run yet, so a second try hides nothing about the notebook."""
    with suppress(RuntimeError):
        return start_new_kernel(**options)
    return start_new_kernel(**options)


LocalPortCache.find_available_port = own_port
nbval.kernel.start_new_kernel = start_or_try_again


def pytest_addoption(parser):
    parser.addoption("--cold-kernels", action="store_true", help="start kernels as Jupyter does")


def pytest_configure(config):
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the workers already fill the cores
    if not config.getoption("--cold-kernels"):
        local_provisioner.launch_kernel = kernels.launch
