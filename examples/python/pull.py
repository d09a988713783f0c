"""Pulls a model through ctypes, and prints what to load: pull.py LIBRARY MODEL

The job needs no callback, so Ctrl-C arrives between two polls. The next run goes on from where this one stopped.
"""

import sys
from ctypes import CDLL, Structure, byref, c_bool, c_char_p, c_size_t, c_uint64, c_void_p, sizeof


# A row may be cut short: the library fills only the fields that fit.
class Progress(Structure):
    _fields_ = (("done_bytes", c_uint64), ("total_bytes", c_uint64))


class Result(Structure):
    _fields_ = (("path", c_char_p),)


def pull(library: CDLL, name: str) -> str:
    library.hfc_job_poll.restype = c_bool
    library.hfc_error_message.restype = c_char_p
    job, error, now, result = c_void_p(), c_void_p(), Progress(), Result()
    try:
        library.hfc_pull(name.encode(), None, byref(job), byref(error))
        while library.hfc_job_poll(job, c_uint64(50), byref(now), c_size_t(sizeof(now))):
            print(f"{now.done_bytes} of {now.total_bytes} bytes", end="\r", file=sys.stderr, flush=True)
        if not error:
            library.hfc_job_finish(job, byref(result), c_size_t(sizeof(result)), byref(error))
        if error:
            sys.exit(library.hfc_error_message(error).decode())
        return str(result.path.decode())
    finally:
        library.hfc_job_free(job)  # Cancels it, and waits for its threads.
        library.hfc_error_free(error)


if __name__ == "__main__":
    try:
        print(pull(CDLL(sys.argv[1]), sys.argv[2]))
    except KeyboardInterrupt:
        sys.exit("\npaused")
