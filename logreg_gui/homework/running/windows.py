"""On Windows: a job object, whose processes end when its handle closes, however we end."""

import ctypes
import subprocess
import sys
from pathlib import Path
from time import monotonic, sleep
from typing import Any

_BASIC_ACCOUNTING_INFORMATION, _EXTENDED_LIMIT_INFORMATION = 1, 9
_JOB_MEMORY, _DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x200, 0x400, 0x2000
_CREATE_SUSPENDED, _CREATE_NO_WINDOW = 0x4, 0x0800_0000
_PROCESS_ALL_ACCESS = 0x1F_FFFF


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("classes", ctypes.c_uint32 * 2),
    )


class _Limits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_memory", ctypes.c_size_t),
        ("peaks", ctypes.c_size_t * 2),
    )


class _Accounts(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 4),
        ("totals", ctypes.c_uint32 * 2),
        ("active_processes", ctypes.c_uint32),
        ("terminated_processes", ctypes.c_uint32),
    )


if sys.platform == "win32":
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p

    def _succeeded(result: int) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

    class Group:
        def __init__(self, folder: Path, memory: int) -> None:
            self._job = ctypes.c_void_p(_succeeded(_kernel.CreateJobObjectW(None, None)))
            limits = _Limits(job_memory=memory)
            limits.basic.flags = _JOB_MEMORY | _DIE_ON_UNHANDLED_EXCEPTION | _KILL_ON_JOB_CLOSE
            _succeeded(
                _kernel.SetInformationJobObject(
                    self._job,
                    _EXTENDED_LIMIT_INFORMATION,
                    ctypes.byref(limits),
                    ctypes.sizeof(limits),
                )
            )

        def start(self, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
            """Suspended until it is in the job, so that no process that it starts is outside."""
            flags = _CREATE_SUSPENDED | _CREATE_NO_WINDOW
            process = subprocess.Popen(command, creationflags=flags, **options)
            handle = ctypes.c_void_p(_kernel.OpenProcess(_PROCESS_ALL_ACCESS, False, process.pid))
            try:
                _succeeded(_kernel.AssignProcessToJobObject(self._job, handle))
                ctypes.WinDLL("ntdll").NtResumeProcess(handle)
            except OSError:
                process.kill()
                raise
            finally:
                _kernel.CloseHandle(handle)
            return process

        def is_over_memory(self) -> bool:
            return False  # the job refuses the memory

        def end(self) -> None:
            """Windows kills in the background, and keeps a folder while a process is in it."""
            _kernel.TerminateJobObject(self._job, 1)
            deadline = monotonic() + 2
            while self._active_processes() and monotonic() < deadline:
                sleep(0.005)
            _kernel.CloseHandle(self._job)

        def _active_processes(self) -> int:
            accounts = _Accounts()
            place, size = ctypes.byref(accounts), ctypes.sizeof(accounts)
            _kernel.QueryInformationJobObject(
                self._job, _BASIC_ACCOUNTING_INFORMATION, place, size, None
            )
            return int(accounts.active_processes)
