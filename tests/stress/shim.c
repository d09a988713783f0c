/* Preloaded into a worker, this stands between the library and glibc's file calls. A step is one such call on
 * something below SHIM_SCOPE.
 *
 *   SHIM_FAULT, SHIM_STEP  what happens at which step, counted among those where it can happen:
 *                            io       EIO
 *                            denied   EACCES, from a call that takes a path
 *                            nospace  ENOSPC, from a call that changes something; a write stores half first
 *                            full     the same, and from every later call that needs room
 *                            replaced ENOENT from a read, as GlusterFS gives when another machine replaced the file
 *                            kill     SIGKILL, before a call that changes something
 *   SHIM_LOCKS             unsupported (flock gives ENOSYS) or lying (it succeeds, and locks nothing)
 *                          or eacces (a lock that is held gives EACCES)
 *   SHIM_SYMLINK_ERROR     the error number that every symlink gives
 *   SHIM_JITTER            a seed: some steps pause, which widens the gaps that a race needs
 *   SHIM_TRACE             a file that gets a line for each write, sync and new name
 *   SHIM_EXTENTS           the trace also says where each write went, and when each sync began
 *   SHIM_MARKS             brackets each step with two calls that strace shows
 *   SHIM_SABOTAGE          a bug for the harness to catch: skip-sync, link-first, flip-bit or no-repo-lock
 */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

/* What a call does. */
enum { NAMES = 1, CHANGES = 2, GROWS = 4 | CHANGES };

typedef struct {
    char path[PATH_MAX];
    bool in_scope;
    int error;
} step;

static const char *scope = "", *fault = "", *locks = "", *sabotage = "";
static long fault_step, jitter;
static int trace_fd = -1;
static bool has_marks, has_extents;
static atomic_long steps, pauses;
static atomic_bool is_full, is_torn;

#define REAL(name)                                                                                                     \
    ({                                                                                                                 \
        static _Atomic(void *) address;                                                                                \
        if (!address) address = dlsym(RTLD_NEXT, #name);                                                               \
        (__typeof__(&name))(void *)address;                                                                            \
    })

static const char *setting(const char *name) { return getenv(name) ? getenv(name) : ""; }
static bool is(const char *text, const char *other) { return strcmp(text, other) == 0; }

__attribute__((constructor)) static void configure(void) {
    scope = setting("SHIM_SCOPE");
    fault = setting("SHIM_FAULT");
    locks = setting("SHIM_LOCKS");
    sabotage = setting("SHIM_SABOTAGE");
    fault_step = atol(setting("SHIM_STEP"));
    jitter = atol(setting("SHIM_JITTER"));
    has_marks = *setting("SHIM_MARKS");
    has_extents = *setting("SHIM_EXTENTS");
    trace_fd = (int)REAL(syscall)(SYS_openat, AT_FDCWD, setting("SHIM_TRACE"), O_WRONLY | O_CREAT | O_APPEND, 0644);
}

static void mark(const char *text) {
    if (has_marks) REAL(syscall)(SYS_faccessat, AT_FDCWD, text, F_OK);
}

static void spell(char *path, int fd, const char *name) {
    long length = 0;
    if (name[0] != '/') {
        char link[32];
        snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
        length = REAL(syscall)(SYS_readlinkat, AT_FDCWD, link, path, PATH_MAX - 1);
        length = length < 0 ? 0 : length;
    }
    snprintf(path + length, PATH_MAX - length, "%s%s", length && *name ? "/" : "", name);
}

static bool can_happen(const char *call, int does) {
    if (is(fault, "replaced")) return is(call, "read");
    if (is(fault, "denied")) return does & NAMES;
    if (is(fault, "full")) return (does & GROWS) == GROWS;
    return is(fault, "io") || (*fault && (does & CHANGES));
}

/* Begins a call, and says whether to make it. `name` is volatile because Rust probes statx with NULL. */
static bool enter(step *now, const char *call, int does, int fd, const char *volatile name) {
    int saved = errno;
    mark("shim enters");
    spell(now->path, fd, name ? name : "");
    now->in_scope = *scope && strncmp(now->path, scope, strlen(scope)) == 0;
    now->error = 0;
    if (now->in_scope && jitter) {
        unsigned long dice = (unsigned long)(jitter + ++pauses) * 0x9E3779B97F4A7C15ul >> 40;
        /* A file is lost between the look at a blob's users and its removal, so that gap is the widest. */
        if (is(call, "unlinkat") && strstr(now->path, "/blobs/"))
            usleep(dice % 5003);
        else if (dice % (does & CHANGES ? 8 : 256) == 0)
            usleep(dice % 509);
    }
    if (now->in_scope && can_happen(call, does) && ++steps == fault_step) {
        dprintf(STDERR_FILENO, "shim: %s at %s %s\n", fault, call, now->path + strlen(scope));
        if (is(fault, "kill")) kill(getpid(), SIGKILL);
        now->error = is(fault, "io") ? EIO : is(fault, "denied") ? EACCES : is(fault, "replaced") ? ENOENT : ENOSPC;
        is_full = is(fault, "full");
    } else if (now->in_scope && is_full && (does & GROWS) == GROWS) {
        now->error = ENOSPC;
    }
    errno = saved;
    return !now->error;
}

static void leave(const step *now) {
    int error = now->error ? now->error : errno;
    mark("shim leaves");
    errno = error;
}

static struct stat examine(int fd, const char *path, int flags) {
    int saved = errno;
    struct stat found = {0};
    REAL(syscall)(SYS_newfstatat, fd, path, &found, flags);
    errno = saved;
    return found;
}

static void trace(const step *now, const char *event, struct stat file) {
    if (now->in_scope && trace_fd >= 0)
        dprintf(trace_fd, "%s %lu %s\n", event, (unsigned long)file.st_ino, now->path + strlen(scope));
}

#define WRAP(type, failure, call, parameters, arguments, does, fd, name)                                               \
    type call parameters {                                                                                             \
        step now;                                                                                                      \
        type result = enter(&now, #call, does, fd, name) ? REAL(call) arguments : failure;                             \
        leave(&now);                                                                                                   \
        return result;                                                                                                 \
    }
#define ON_PATH(call, parameters, arguments, does) WRAP(int, -1, call, parameters, arguments, NAMES | does, -1, path)
#define IN_FOLDER(call, parameters, arguments, does) WRAP(int, -1, call, parameters, arguments, NAMES | does, fd, path)
#define ON_FILE(call, parameters, arguments, does) WRAP(int, -1, call, parameters, arguments, does, fd, "")

/* clang-format off */
ON_PATH(stat64, (const char *path, struct stat64 *out), (path, out), 0)
ON_PATH(lstat64, (const char *path, struct stat64 *out), (path, out), 0)
ON_PATH(statvfs, (const char *path, struct statvfs *out), (path, out), 0)
ON_PATH(mkdir, (const char *path, mode_t mode), (path, mode), GROWS)
ON_PATH(rmdir, (const char *path), (path), CHANGES)
ON_PATH(unlink, (const char *path), (path), CHANGES)
ON_PATH(chmod, (const char *path, mode_t mode), (path, mode), CHANGES)
ON_PATH(chown, (const char *path, uid_t user, gid_t group), (path, user, group), CHANGES)
IN_FOLDER(fstatat64, (int fd, const char *path, struct stat64 *out, int flags), (fd, path, out, flags), 0)
IN_FOLDER(statx, (int fd, const char *path, int flags, unsigned mask, struct statx *out),
          (fd, path, flags, mask, out), 0)
IN_FOLDER(unlinkat, (int fd, const char *path, int flags), (fd, path, flags), CHANGES)
ON_FILE(fstat64, (int fd, struct stat64 *out), (fd, out), 0)
ON_FILE(fstatfs64, (int fd, struct statfs64 *out), (fd, out), 0)
IN_FOLDER(faccessat, (int fd, const char *path, int mode, int flags), (fd, path, mode, flags), 0)
IN_FOLDER(fchownat, (int fd, const char *path, uid_t user, gid_t group, int flags), (fd, path, user, group, flags),
          CHANGES)
ON_FILE(fchown, (int fd, uid_t user, gid_t group), (fd, user, group), CHANGES)
ON_FILE(fchmod, (int fd, mode_t mode), (fd, mode), CHANGES)
ON_FILE(futimens, (int fd, const struct timespec times[2]), (fd, times), CHANGES)
ON_FILE(ftruncate64, (int fd, off64_t length), (fd, length), CHANGES)
ON_FILE(sync_file_range, (int fd, off64_t start, off64_t length, unsigned flags), (fd, start, length, flags), 0)
WRAP(off64_t, -1, lseek64, (int fd, off64_t offset, int whence), (fd, offset, whence), 0, fd, "")
WRAP(ssize_t, -1, read, (int fd, void *out, size_t size), (fd, out, size), 0, fd, "")
WRAP(ssize_t, -1, pread, (int fd, void *out, size_t size, off_t at), (fd, out, size, at), 0, fd, "")
WRAP(ssize_t, -1, pread64, (int fd, void *out, size_t size, off64_t at), (fd, out, size, at), 0, fd, "")
WRAP(ssize_t, -1, readlink, (const char *path, char *out, size_t size), (path, out, size), NAMES, -1, path)
WRAP(ssize_t, -1, readlinkat, (int fd, const char *path, char *out, size_t size), (fd, path, out, size),
     NAMES, fd, path)
WRAP(DIR *, NULL, opendir, (const char *path), (path), NAMES, -1, path)
WRAP(DIR *, NULL, fdopendir, (int fd), (fd), 0, fd, "")
WRAP(struct dirent64 *, NULL, readdir64, (DIR *folder), (folder), 0, dirfd(folder), "")
/* clang-format on */

/* walkdir makes these two calls without their wrappers. */
long syscall(long number, ...) {
    va_list rest;
    long a[6];
    va_start(rest, number);
    for (int index = 0; index < 6; index++) a[index] = va_arg(rest, long);
    va_end(rest);
    if (number != SYS_statx && number != SYS_getdents64)
        return REAL(syscall)(number, a[0], a[1], a[2], a[3], a[4], a[5]);
    step now;
    bool proceeds = number == SYS_statx ? enter(&now, "statx", NAMES, (int)a[0], (const char *)a[1])
                                        : enter(&now, "getdents64", 0, (int)a[0], "");
    long result = proceeds ? REAL(syscall)(number, a[0], a[1], a[2], a[3], a[4]) : -1;
    leave(&now);
    return result;
}

char *realpath(const char *path, char *out) {
    step now;
    char *result = NULL;
    /* Before glibc 2.36, dlsym finds a realpath that cannot allocate. */
    if (enter(&now, "realpath", NAMES, -1, path))
        result = out ? REAL(realpath)(path, out) : canonicalize_file_name(path);
    leave(&now);
    return result;
}

static int open_in(int fd, const char *path, int flags, va_list rest) {
    step now;
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    int does = NAMES | (flags & O_CREAT ? GROWS : 0);
    int result = enter(&now, "open", does, fd, path) ? REAL(openat64)(fd, path, flags, mode) : -1;
    leave(&now);
    return result;
}

#define OPEN(call, folder, ...)                                                                                        \
    int call(__VA_ARGS__, int flags, ...) {                                                                            \
        va_list rest;                                                                                                  \
        va_start(rest, flags);                                                                                         \
        int result = open_in(folder, path, flags, rest);                                                               \
        va_end(rest);                                                                                                  \
        return result;                                                                                                 \
    }

OPEN(open, AT_FDCWD, const char *path)
OPEN(open64, AT_FDCWD, const char *path)
OPEN(openat64, fd, int fd, const char *path)

static bool is_partial(const char *path) { return strstr(path, ".incomplete") || strstr(path, ".ranges.part"); }

/* An offset of -1 is the descriptor's position. */
static ssize_t put(int fd, const void *bytes, size_t size, off64_t offset) {
    return offset < 0 ? REAL(write)(fd, bytes, size) : REAL(pwrite64)(fd, bytes, size, offset);
}

static ssize_t write_at(int fd, const void *bytes, size_t size, off64_t offset) {
    step now;
    ssize_t result = -1;
    enter(&now, "write", GROWS, fd, "");
    if (now.in_scope && atomic_exchange(&is_torn, false)) {
        now.error = ENOSPC;
    } else if (now.error == ENOSPC && size > 1 && steps == fault_step) {
        now.error = 0;
        is_torn = true;
        result = put(fd, bytes, size / 2, offset);
    } else if (!now.error && now.in_scope && size > 0 && is_partial(now.path) && is(sabotage, "flip-bit")) {
        result = put(fd, &(char){*(const char *)bytes ^ 1}, 1, offset);
    } else if (!now.error) {
        result = put(fd, bytes, size, offset);
    }
    if (result > 0) trace(&now, "write", examine(fd, "", AT_EMPTY_PATH));
    if (result > 0 && has_extents) {
        char extent[64];
        long start = offset < 0 ? REAL(syscall)(SYS_lseek, fd, 0L, SEEK_CUR) - result : offset;
        snprintf(extent, sizeof extent, "%ld..%ld", start, start + result);
        trace(&now, extent, examine(fd, "", AT_EMPTY_PATH));
    }
    leave(&now);
    return result;
}

ssize_t write(int fd, const void *bytes, size_t size) { return write_at(fd, bytes, size, -1); }
ssize_t pwrite(int fd, const void *bytes, size_t size, off_t offset) { return write_at(fd, bytes, size, offset); }
ssize_t pwrite64(int fd, const void *bytes, size_t size, off64_t offset) { return write_at(fd, bytes, size, offset); }

static int sync_with(int (*call)(int), int fd) {
    if (is(sabotage, "skip-sync")) return 0;
    step now;
    bool proceeds = enter(&now, "fsync", GROWS, fd, "");
    if (has_extents) trace(&now, "syncing", examine(fd, "", AT_EMPTY_PATH));
    int result = proceeds ? call(fd) : -1;
    if (result == 0) trace(&now, "sync", examine(fd, "", AT_EMPTY_PATH));
    leave(&now);
    return result;
}

int fsync(int fd) { return sync_with(REAL(fsync), fd); }
int fdatasync(int fd) { return sync_with(REAL(fdatasync), fd); }

int flock(int fd, int operation) {
    step now;
    int result = -1;
    if (enter(&now, "flock", 0, fd, "")) {
        bool is_dropped = is(sabotage, "no-repo-lock") && strstr(now.path, "/.hfcache.lock");
        if (is(locks, "unsupported"))
            now.error = ENOSYS;
        else
            result = is(locks, "lying") || is_dropped ? 0 : REAL(flock)(fd, operation);
        if (result && errno == EWOULDBLOCK && is(locks, "eacces")) now.error = EACCES;
    }
    leave(&now);
    return result;
}

/* Ends a call that gives something the name `now->path`. The trace has the file that the name leads to, or 0. */
static int named(const step *now, int result, bool was_file) {
    if (result == 0 && trace_fd >= 0) {
        bool is_link = S_ISLNK(examine(AT_FDCWD, now->path, AT_SYMLINK_NOFOLLOW).st_mode);
        trace(now, !is_link ? "name" : was_file ? "link-over-file" : "link", examine(AT_FDCWD, now->path, 0));
    }
    leave(now);
    return result;
}

static char late_from[PATH_MAX], late_to[PATH_MAX];

static int rename_now(const char *from, const char *to) {
    step now;
    bool proceeds = enter(&now, "rename", NAMES | GROWS, -1, to);
    bool was_file = S_ISREG(examine(AT_FDCWD, to, AT_SYMLINK_NOFOLLOW).st_mode);
    return named(&now, proceeds ? REAL(rename)(from, to) : -1, was_file);
}

int rename(const char *from, const char *to) {
    if (!is(sabotage, "link-first") || !is_partial(from) || is_partial(to)) return rename_now(from, to);
    snprintf(late_from, PATH_MAX, "%s", from);
    snprintf(late_to, PATH_MAX, "%s", to);
    return 0;
}

int symlink(const char *target, const char *path) {
    step now;
    if (*setting("SHIM_SYMLINK_ERROR")) return errno = atoi(setting("SHIM_SYMLINK_ERROR")), -1;
    int result = named(&now, enter(&now, "symlink", NAMES | GROWS, -1, path) ? REAL(symlink)(target, path) : -1, false);
    if (result == 0 && *late_from) {
        result = rename_now(late_from, late_to);
        *late_from = '\0';
    }
    return result;
}

int linkat(int from_fd, const char *from, int fd, const char *path, int flags) {
    step now;
    bool proceeds = enter(&now, "link", NAMES | GROWS, fd, path);
    return named(&now, proceeds ? REAL(linkat)(from_fd, from, fd, path, flags) : -1, false);
}
