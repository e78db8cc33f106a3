"""Keep a student's slip from altering the instructor's machine.

An audit hook sees what Python code asks of the system. It stops accidents, not an attacker.
"""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any, NoReturn

from coursekit.language import later

from ..wording import reason

MAX_WRITTEN_BYTES = 256 * 2**20
WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC

PROCESS_EVENTS = {
    *("os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile", "os.fork"),
    *("os.forkpty", "os.kill", "os.killpg", "subprocess.Popen", "_winapi.CreateProcess"),
    "webbrowser.open",
}
NETWORK_EVENTS = {
    *("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo"),
    *("socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"),
}
# For each event that changes a file, which of its arguments name one.
CHANGED_PATHS = {
    **dict.fromkeys(("open", "os.remove", "os.rmdir", "os.mkdir", "os.truncate"), (0,)),
    **dict.fromkeys(("os.chmod", "os.chown", "os.utime", "shutil.rmtree", "sqlite3.connect"), (0,)),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), (0, 1)),
    **dict.fromkeys(("shutil.copyfile", "_winapi.CopyFile2"), (1,)),
}


def refuse_process(*_: object, **__: object) -> NoReturn:
    raise PermissionError(
        reason(later("채점 중에는 셸 명령, 설치, 다른 프로세스를 실행하지 않습니다."))
    )


def confine(scratch: Path) -> None:
    """Move into `scratch`, and from now on refuse processes, the network and other writes."""
    scratch = scratch.resolve()
    os.chdir(scratch)
    tempfile.tempdir = str(scratch)

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event in PROCESS_EVENTS:
            refuse_process()
        if event in NETWORK_EVENTS:
            raise PermissionError(reason(later("채점 중에는 네트워크에 연결하지 않습니다.")))
        if event not in CHANGED_PATHS or (event == "open" and not args[2] & WRITE_FLAGS):
            return
        for name in (args[index] for index in CHANGED_PATHS[event]):
            if isinstance(name, int) or (event == "open" and name == os.devnull):
                continue
            path = Path(os.fsdecode(name)).resolve()
            # Libraries call mkdir(exist_ok=True) on their cache folders, which changes nothing.
            if not (path.is_relative_to(scratch) or (event == "os.mkdir" and path.is_dir())):
                raise PermissionError(
                    reason(
                        later("채점 중에는 작업 폴더 밖의 파일을 바꾸지 않습니다: {name}"),
                        name=name,
                    )
                )

    if sys.platform != "win32":
        import _posixsubprocess
        import resource

        # multiprocessing starts programs through this function, which raises no audit event.
        _posixsubprocess.fork_exec = refuse_process
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_WRITTEN_BYTES, MAX_WRITTEN_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.addaudithook(audit)
