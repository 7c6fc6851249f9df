#include "nx/process/descriptors.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "hypercube/support/memory.h"
#include "nx/core/clock.h"
#include "nx/core/tickets.h"
#include "nx/process/cfs.h"

enum {
    CONSOLE_BYTES = 1 << 20 /* the most in one request */
};

static int failure(int error_number)
{
    errno = error_number;
    return -1;
}

static int add(nx_descriptor descriptor)
{
    nx_process *process = nx_my_process();
    descriptor.next = process->descriptors;
    process->descriptors = hc_allocate(1, sizeof descriptor);
    *process->descriptors = descriptor;
    return descriptor.number;
}

void nx_descriptors_open_standard(void)
{
    for (int number = 0; number < NX_STANDARD_COUNT; number++) {
        add((nx_descriptor){.number = number, .real = number, .is_console = true});
    }
}

static int remove_at(nx_descriptor **link)
{
    nx_descriptor descriptor = **link;
    free(*link);
    *link = descriptor.next;
    return descriptor.is_console ? 0 : close(descriptor.real);
}

void nx_descriptors_discard(nx_process *process)
{
    while (process->descriptors) {
        remove_at(&process->descriptors);
    }
}

void nx_descriptors_make_real(void)
{
    for (nx_descriptor **link = &nx_my_process()->descriptors; *link;) {
        if ((*link)->number >= NX_STANDARD_COUNT) {
            link = &(*link)->next;
        } else {
            dup2((*link)->real, (*link)->number);
            remove_at(link);
        }
    }
}

static nx_descriptor **link_of(int number)
{
    nx_descriptor **link = &nx_my_process()->descriptors;
    while (*link && (*link)->number != number) {
        link = &(*link)->next;
    }
    return link;
}

nx_descriptor *nx_descriptor_of(int number)
{
    return *link_of(number);
}

static bool is_own_number(int number)
{
    return number >= 0 && number < NX_STANDARD_COUNT && !nx_self()->forked;
}

int nx_real_descriptor(int number)
{
    const nx_descriptor *descriptor = nx_descriptor_of(number);
    if (descriptor) {
        return descriptor->is_console ? -1 : descriptor->real;
    }
    return is_own_number(number) ? -1 : number;
}

static int lowest_free(int otherwise)
{
    for (int number = 0; is_own_number(number); number++) {
        if (!nx_descriptor_of(number)) {
            return number;
        }
    }
    return otherwise;
}

int nx_descriptor_adopt(int real, bool is_on_cfs)
{
    if (real < 0) {
        return -1;
    }
    return add((nx_descriptor){.number = lowest_free(real), .real = real, .is_on_cfs = is_on_cfs});
}

void nx_take_turn(void)
{
    if (!nx_self()->forked) {
        nx_ask(&(hc_record){.kind = HC_TURN}, NULL, NULL);
    }
}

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

static bool is_console(int number)
{
    const nx_descriptor *descriptor = nx_descriptor_of(number);
    return descriptor && descriptor->is_console;
}

ssize_t nx_read(int number, void *buffer, size_t bytes)
{
    if (!is_console(number)) {
        return transfer(number, buffer, bytes, false);
    }
    if (nx_descriptor_of(number)->real != STDIN_FILENO) {
        return failure(EBADF);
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

ssize_t nx_write(int number, const void *buffer, size_t bytes)
{
    if (!is_console(number)) {
        return transfer(number, (void *)buffer, bytes, true);
    }
    hc_record request = {
        .kind = HC_OUTPUT, .ticket = HC_NO_TICKET, .type = nx_descriptor_of(number)->real};
    if (request.type == STDIN_FILENO) {
        return failure(EBADF);
    }
    for (size_t done = 0; done < bytes; done += request.payload_bytes) {
        request.payload_bytes = (uint32_t)console_share(bytes - done);
        nx_request(&request, (const char *)buffer + done);
    }
    return (ssize_t)bytes;
}

off64_t nx_lseek(int number, off64_t offset, int whence)
{
    if (is_console(number)) {
        return failure(ESPIPE);
    }
    return nx_cfs_seek(number, offset, whence);
}

int nx_close(int number)
{
    nx_descriptor **link = link_of(number);
    return *link ? remove_at(link) : close(nx_real_descriptor(number));
}

/* The console's copies beyond 2 hold a real descriptor only to reserve their number. */
static int duplicate(int from, int to)
{
    const nx_descriptor *original = nx_descriptor_of(from);
    nx_descriptor copy = original ? *original : (nx_descriptor){.real = nx_real_descriptor(from)};
    int real = 0;
    if (!copy.is_console || !is_own_number(to)) {
        real = to < 0 || is_own_number(to) ? dup(copy.real) : dup2(copy.real, to);
    }
    copy.number = to < 0 ? real : to;
    copy.real = copy.is_console ? copy.real : real;
    return real < 0 ? -1 : add(copy);
}

int nx_dup2(int from, int to)
{
    if (to < 0 || (!is_console(from) && fcntl(nx_real_descriptor(from), F_GETFD) < 0)) {
        return failure(EBADF);
    }
    if (from != to && nx_descriptor_of(to)) {
        nx_close(to);
    }
    return from == to ? to : duplicate(from, to);
}

int nx_dup(int from)
{
    return duplicate(from, lowest_free(-1));
}

static off_t node_lseek(int number, off_t offset, int whence)
{
    return (off_t)nx_lseek(number, offset, whence);
}

static ssize_t node_writev(int number, const struct iovec *pieces, int count)
{
    ssize_t total = 0;
    for (const struct iovec *piece = pieces; piece < pieces + count; piece++) {
        ssize_t written = nx_write(number, piece->iov_base, piece->iov_len);
        if (written != (ssize_t)piece->iov_len) {
            return written < 0 && total ? total : total + written;
        }
        total += written;
    }
    return total;
}

static int node_isatty(int number)
{
    errno = ENOTTY;
    return !is_console(number) && isatty(nx_real_descriptor(number));
}

static int node_fcntl(int number, int command, ...)
{
    va_list arguments;
    va_start(arguments, command);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (is_console(number)) {
        return command == F_GETFL ? O_RDWR : 0;
    }
    return fcntl(nx_real_descriptor(number), command, argument);
}

/* The console is a pipe, whatever nxrun's own streams are. */
#define DEFINE_FSTAT(name, type)                                                                   \
    static int node_##name(int number, struct type *status)                                        \
    {                                                                                              \
        if (is_console(number)) {                                                                  \
            *status = (struct type){.st_mode = S_IFIFO | S_IRUSR | S_IWUSR, .st_blksize = BUFSIZ}; \
            return 0;                                                                              \
        }                                                                                          \
        nx_take_turn();                                                                            \
        return name(nx_real_descriptor(number), status);                                           \
    }
DEFINE_FSTAT(fstat, stat)
DEFINE_FSTAT(fstat64, stat64)

#define DEFINE_IN_TURN(result, name, parameters, ...)                                              \
    static result node_##name parameters                                                           \
    {                                                                                              \
        nx_take_turn();                                                                            \
        return name(nx_real_descriptor(number), __VA_ARGS__);                                      \
    }
/* clang-format off */
DEFINE_IN_TURN(int, ftruncate, (int number, off_t bytes), bytes)
DEFINE_IN_TURN(int, ftruncate64, (int number, off64_t bytes), bytes)
DEFINE_IN_TURN(int, fchmod, (int number, mode_t mode), mode)
DEFINE_IN_TURN(ssize_t, pread, (int number, void *to, size_t n, off_t at), to, n, at)
DEFINE_IN_TURN(ssize_t, pwrite, (int number, const void *from, size_t n, off_t at), from, n, at)
/* clang-format on */

static int node_fsync(int number)
{
    return is_console(number) ? 0 : fsync(nx_real_descriptor(number));
}

const hc_import nx_descriptor_imports[] = {
    NX_REPLACE(read, nx_read),
    NX_REPLACE(write, nx_write),
    NX_REPLACE(writev, node_writev),
    NX_REPLACE(pread, node_pread),
    NX_REPLACE(pwrite, node_pwrite),
    NX_REPLACE(lseek, node_lseek),
    NX_REPLACE(lseek64, nx_lseek),
    NX_REPLACE(close, nx_close),
    NX_REPLACE(dup, nx_dup),
    NX_REPLACE(dup2, nx_dup2),
    NX_REPLACE(isatty, node_isatty),
    NX_REPLACE_64(fcntl, node_fcntl),
    NX_REPLACE(fstat, node_fstat),
    NX_REPLACE(fstat64, node_fstat64),
    NX_REPLACE(ftruncate, node_ftruncate),
    NX_REPLACE(ftruncate64, node_ftruncate64),
    NX_REPLACE(fchmod, node_fchmod),
    NX_REPLACE(fsync, node_fsync),
    {0},
};
