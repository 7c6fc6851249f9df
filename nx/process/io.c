#include "nx/process/io.h"

#include <fcntl.h>
#include <stdarg.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "nx/core/call.h"
#include "nx/core/tickets.h"
#include "nx/process/cfs.h"

enum {
    CONSOLE_BYTES = 1 << 20 /* the most in one request */
};

noreturn void __chk_fail(void);

static int32_t console_share(size_t bytes)
{
    return bytes < CONSOLE_BYTES ? (int32_t)bytes : CONSOLE_BYTES;
}

static ssize_t transfer(int number, void *buffer, size_t bytes, bool writing)
{
    const nx_descriptor *descriptor = nx_descriptor_of(number);
    if (descriptor && (descriptor->is_on_cfs || descriptor->mode)) {
        return nx_cfs_transfer(number, buffer, bytes, writing);
    }
    nx_take_turn();
    int real = nx_real_descriptor(number);
    return writing ? write(real, buffer, bytes) : read(real, buffer, bytes);
}

static bool is_input_file(int number)
{
    return nx_is_console(number) && nx_descriptor_of(number)->stream == STDIN_FILENO &&
           hc_setup.input_bytes >= 0 &&
           (hc_running->address == 0 || hc_running->address == HC_HOST);
}

static ssize_t read_some(int number, void *buffer, size_t bytes)
{
    if (!nx_is_console(number)) {
        return transfer(number, buffer, bytes, false);
    }
    if (nx_descriptor_of(number)->stream != STDIN_FILENO) {
        return nx_failure(EBADF);
    }
    hc_record request = {.kind = HC_INPUT, .length = console_share(bytes)};
    static const char name[HC_CALL_NAME_BYTES] = "reading input";
    const char *call = hc_running->call;
    uint32_t site = hc_running->site;
    hc_running->call = name;
    hc_running->site = 0;
    int32_t count = nx_ask(&request, NULL, buffer)->envelope.count;
    hc_running->call = call;
    hc_running->site = site;
    return count;
}

/* A program may count on a file to give all that it asks for. */
NX_LIBC(ssize_t, read, (int number, void *buffer, size_t bytes))
{
    ssize_t done = read_some(number, buffer, bytes);
    for (ssize_t step = done; is_input_file(number) && step > 0 && (size_t)done < bytes;
         done += step) {
        step = read_some(number, (char *)buffer + done, bytes - (size_t)done);
    }
    return done;
}

ssize_t nx_read(int number, void *buffer, size_t bytes)
{
    return (nx_my_process()->has_sought_input ? nx_libc_read : read_some)(number, buffer, bytes);
}

ssize_t nx_write(int number, const void *buffer, size_t bytes)
{
    if (!nx_is_console(number)) {
        return transfer(number, (void *)buffer, bytes, true);
    }
    hc_record request = {
        .kind = HC_OUTPUT, .ticket = HC_NO_TICKET, .type = nx_descriptor_of(number)->stream};
    if (request.type == STDIN_FILENO) {
        return nx_failure(EBADF);
    }
    for (size_t done = 0; done < bytes && !hc_running->stopping; done += request.payload_bytes) {
        request.payload_bytes = (uint32_t)console_share(bytes - done);
        nx_request(&request, (const char *)buffer + done);
    }
    return (ssize_t)bytes;
}

off64_t nx_lseek(int number, off64_t offset, int whence)
{
    if (!nx_is_console(number)) {
        return nx_cfs_seek(number, offset, whence);
    }
    if (!is_input_file(number) || hc_running->stopping) {
        return nx_failure(ESPIPE);
    }
    nx_my_process()->has_sought_input |= whence != SEEK_CUR || offset;
    off64_t position =
        nx_ask(&(hc_record){.kind = HC_SEEK, .type = whence, .value = offset}, NULL, NULL)->value;
    return position < 0 ? nx_failure(EINVAL) : position;
}

NX_LIBC(off_t, lseek, (int number, off_t offset, int whence))
{
    return (off_t)nx_lseek(number, offset, whence);
}

#define DEFINE_VECTOR(name, move)                                                                  \
    NX_LIBC(ssize_t, name, (int number, const struct iovec *pieces, int count))                    \
    {                                                                                              \
        ssize_t total = 0;                                                                         \
        for (const struct iovec *piece = pieces; piece < pieces + count; piece++) {                \
            ssize_t moved = move(number, piece->iov_base, piece->iov_len);                         \
            if (moved != (ssize_t)piece->iov_len) {                                                \
                return moved < 0 && total ? total : total + moved;                                 \
            }                                                                                      \
            total += moved;                                                                        \
        }                                                                                          \
        return total;                                                                              \
    }
DEFINE_VECTOR(readv, nx_libc_read)
DEFINE_VECTOR(writev, nx_write)

NX_LIBC(int, dup, (int from))
{
    return nx_dup_from(from, 0);
}

NX_LIBC(int, close_range, (unsigned first, unsigned last, int flags))
{
    for (unsigned number = first; number <= last && number < NX_OPEN_MAX && !flags; number++) {
        nx_close((int)number);
    }
    return flags ? nx_failure(EINVAL) : 0;
}

NX_LIBC(void, closefrom, (int first))
{
    nx_libc_close_range((unsigned)first, ~0U, 0);
}

NX_LIBC(int, isatty, (int number))
{
    errno = ENOTTY;
    return !nx_is_console(number) && isatty(nx_real_descriptor(number));
}

NX_LIBC(int, ioctl, (int number, unsigned long request, void *argument))
{
    if (nx_is_console(number)) {
        return nx_failure(ENOTTY);
    }
    nx_take_turn();
    return ioctl(nx_real_descriptor(number), request, argument);
}

/* Whether to try a lock again. To wait for it really would stop the node that holds it. */
static bool awaits_lock(int status, bool may_wait)
{
    static const char name[HC_CALL_NAME_BYTES] = "locking a file";
    if (status == 0 || !may_wait || (errno != EAGAIN && errno != EACCES)) {
        return false;
    }
    hc_running->call = name;
    if (hc_running->forked) {
        return usleep(1000) == 0;
    }
    errno = EINTR;
    return nx_sleep(HC_MILLISECOND) == 0;
}

#define LOCK(attempt, may_wait)                                                                    \
    int status = 0;                                                                                \
    do {                                                                                           \
        nx_take_turn();                                                                            \
        status = attempt;                                                                          \
    } while (awaits_lock(status, may_wait));                                                       \
    return status

NX_LIBC(int, flock, (int number, int how))
{
    LOCK(flock(nx_real_descriptor(number), how | LOCK_NB), !(how & LOCK_NB));
}

NX_LIBC(int, lockf64, (int number, int how, off64_t bytes))
{
    LOCK(lockf64(nx_real_descriptor(number), how == F_LOCK ? F_TLOCK : how, bytes), how == F_LOCK);
}

NX_LIBC(int, lockf, (int number, int how, off_t bytes))
{
    return nx_libc_lockf64(number, how, bytes);
}

NX_LIBC(int, fcntl, (int number, int command, ...))
{
    va_list arguments;
    va_start(arguments, command);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    nx_descriptor *descriptor = nx_descriptor_of(number);
    if (command == F_DUPFD || command == F_DUPFD_CLOEXEC) {
        int copy = nx_dup_from(number, (int)(intptr_t)argument);
        if (copy >= 0 && command == F_DUPFD_CLOEXEC) {
            nx_libc_fcntl(copy, F_SETFD, (void *)FD_CLOEXEC);
        }
        return copy;
    }
    if (descriptor && command == F_SETFD) {
        descriptor->closes_on_exec = (intptr_t)argument & FD_CLOEXEC;
    }
    if (descriptor && (command == F_GETFD || command == F_SETFD)) {
        return hc_setup.alone ? fcntl(number, command, argument)
                              : command == F_GETFD && descriptor->closes_on_exec;
    }
    if (nx_is_console(number)) {
        return command == F_GETFL ? O_RDWR : 0;
    }
    bool may_wait = command == F_SETLKW || command == F_SETLKW64;
    command = command == F_SETLKW ? F_SETLK : may_wait ? F_SETLK64 : command;
    if (command == F_SETLK || command == F_SETLK64) {
        LOCK(fcntl64(nx_real_descriptor(number), command, argument), may_wait);
    }
    return fcntl64(nx_real_descriptor(number), command, argument);
}

NX_LIBC(int, dup3, (int from, int to, int flags))
{
    int copy = from == to ? nx_failure(EINVAL) : nx_dup2(from, to);
    if (copy >= 0 && flags & O_CLOEXEC) {
        nx_libc_fcntl(copy, F_SETFD, (void *)FD_CLOEXEC);
    }
    return copy;
}

#define DEFINE_FSTAT(name, type)                                                                   \
    NX_LIBC(int, name, (int number, struct type *status))                                          \
    {                                                                                              \
        if (!nx_is_console(number)) {                                                              \
            nx_take_turn();                                                                        \
            return name(nx_real_descriptor(number), status);                                       \
        }                                                                                          \
        *status = (struct type){.st_mode = S_IRUSR | S_IWUSR, .st_blksize = BUFSIZ};               \
        status->st_mode |= is_input_file(number) ? S_IFREG : S_IFIFO;                              \
        status->st_size =                                                                          \
            is_input_file(number) ? (__typeof__(status->st_size))hc_setup.input_bytes : 0;         \
        return 0;                                                                                  \
    }
DEFINE_FSTAT(fstat, stat)
DEFINE_FSTAT(fstat64, stat64)

/* What libraries that were built before glibc 2.33 call. */
NX_LIBC(int, __fxstat, (int version, int number, struct stat *status))
{
    (void)version;
    return nx_libc_fstat(number, status);
}

#define DEFINE_IN_TURN(result, name, parameters, ...)                                              \
    NX_LIBC(result, name, parameters)                                                              \
    {                                                                                              \
        nx_take_turn();                                                                            \
        return name(nx_real_descriptor(number), __VA_ARGS__);                                      \
    }
#define DEFINE_CHECKED(name, parameters, ...)                                                      \
    NX_LIBC(ssize_t, __##name##_chk, parameters)                                                   \
    {                                                                                              \
        if (n > room) {                                                                            \
            __chk_fail();                                                                          \
        }                                                                                          \
        return nx_libc_##name(number, to, __VA_ARGS__);                                            \
    }
/* clang-format off */
DEFINE_IN_TURN(int, ftruncate, (int number, off_t bytes), bytes)
DEFINE_IN_TURN(int, ftruncate64, (int number, off64_t bytes), bytes)
DEFINE_IN_TURN(int, fchmod, (int number, mode_t mode), mode)
DEFINE_IN_TURN(ssize_t, pread, (int number, void *to, size_t n, off_t at), to, n, at)
DEFINE_IN_TURN(ssize_t, pread64, (int number, void *to, size_t n, off64_t at), to, n, at)
DEFINE_IN_TURN(ssize_t, pwrite, (int number, const void *from, size_t n, off_t at), from, n, at)
DEFINE_IN_TURN(ssize_t, pwrite64, (int number, const void *from, size_t n, off64_t at), from, n, at)
DEFINE_CHECKED(read, (int number, void *to, size_t n, size_t room), n)
DEFINE_CHECKED(pread, (int number, void *to, size_t n, off_t at, size_t room), n, at)
DEFINE_CHECKED(pread64, (int number, void *to, size_t n, off64_t at, size_t room), n, at)
/* clang-format on */

NX_LIBC(int, fsync, (int number))
{
    return nx_is_console(number) ? 0 : fsync(nx_real_descriptor(number));
}
