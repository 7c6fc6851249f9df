/* The calls of the Concurrent File System. They work on any file, and always take its time. */
#include <fcntl.h>
#include <nx.h>
#include <string.h>
#include <sys/estat.h>
#include <unistd.h>

#include "nx/calls/arguments.h"
#include "nx/calls/ids.h"
#include "nx/calls/sizes.h"
#include "nx/core/call.h"
#include "nx/core/collective.h"
#include "nx/process/cfs.h"
#include "nx/process/io.h"
#include "nx/process/paths.h"

static int32_t refuse_descriptor(long fd)
{
    return nx_refuse(errno, "descriptor %d: %s", nx_word(fd), strerror(errno));
}

static nx_descriptor *file_of(long fd)
{
    nx_descriptor *descriptor = nx_descriptor_of(nx_word(fd));
    if (!descriptor || descriptor->is_console) {
        nx_refuse(EBADF, "descriptor %d is not an open file", nx_word(fd));
        return NULL;
    }
    return descriptor;
}

/* Returns the bytes moved, and gives the ticket to wait for. */
static int32_t start(long fd, const void *buf, long n, bool writing, int32_t *id)
{
    if (!file_of(fd) || !nx_check_buffer(buf, n, 1)) {
        return -1;
    }
    ssize_t moved = nx_cfs_start(nx_word(fd), (void *)buf, (size_t)nx_word(n), writing, id);
    if (writing && moved >= 0 && moved < nx_word(n)) {
        nx_ticket_of(*id)->ignored = true;
        errno = ENOSPC;
        moved = -1;
    }
    return moved < 0 ? refuse_descriptor(fd) : (int32_t)moved;
}

static int32_t transfer(long fd, const void *buf, long n, bool writing)
{
    const nx_descriptor *descriptor = nx_descriptor_of(nx_word(fd));
    if (descriptor && descriptor->is_console && nx_check_buffer(buf, n, 1)) {
        size_t bytes = (size_t)nx_word(n);
        ssize_t moved =
            writing ? nx_write(nx_word(fd), buf, bytes) : nx_read(nx_word(fd), (void *)buf, bytes);
        return moved < 0 ? refuse_descriptor(fd) : (int32_t)moved;
    }
    int32_t id = HC_NO_TICKET;
    int32_t moved = start(fd, buf, n, writing, &id);
    if (moved >= 0) {
        nx_id_finish(id);
    }
    return moved;
}

static int32_t begin_transfer(long fd, const void *buf, long n, bool writing)
{
    int32_t id = HC_NO_TICKET;
    return start(fd, buf, n, writing, &id) < 0 ? -1 : nx_id_publish(id);
}

/* Gives the file's pointer and its size. */
static bool measure(long fd, off64_t *position, off64_t *size)
{
    const nx_descriptor *descriptor = file_of(fd);
    if (!descriptor) {
        return false;
    }
    struct stat64 status = {0};
    nx_spend(hc_setup.machine.file_call_time);
    *position = nx_cfs_seek(descriptor->number, 0, SEEK_CUR);
    nx_take_turn();
    fstat64(descriptor->real, &status);
    *size = status.st_size;
    return true;
}

static int32_t is_at_end(long fd)
{
    off64_t position = 0;
    off64_t size = 0;
    return measure(fd, &position, &size) ? position >= size : -1;
}

static bool check_whence(long whence)
{
    return (nx_word(whence) >= SEEK_SET && nx_word(whence) <= SEEK_END) ||
           nx_refuse(EINVAL, "whence is %d, not 0, 1 or 2", nx_word(whence)) == 0;
}

/* A file is never made shorter. `most` is what the result can hold. */
static int64_t extend(long fd, int64_t offset, long whence, int64_t most)
{
    off64_t origins[] = {[SEEK_SET] = 0, [SEEK_CUR] = 0, [SEEK_END] = 0};
    if (!measure(fd, &origins[SEEK_CUR], &origins[SEEK_END]) || !check_whence(whence)) {
        return -1;
    }
    off64_t origin = origins[nx_word(whence)];
    off64_t size = hc_later(origins[SEEK_END], origin + hc_earlier(offset, INT64_MAX - origin));
    if (size > most) {
        return nx_refuse(EFBIG, "%lld bytes do not fit the result's 32 bits", (long long)size);
    }
    if (size > origins[SEEK_END] && ftruncate64(nx_real_descriptor(nx_word(fd)), size) != 0) {
        return refuse_descriptor(fd);
    }
    return size;
}

static int64_t seek(long fd, int64_t offset, long whence)
{
    if (!file_of(fd) || !check_whence(whence)) {
        return -1;
    }
    off64_t position = nx_lseek(nx_word(fd), offset, nx_word(whence));
    return position < 0 ? refuse_descriptor(fd) : position;
}

static int64_t as_size(int64_t result)
{
    return result < 0 ? NX_NO_SIZE : result;
}

static int32_t report(const struct stat64 *from, struct estat *to)
{
    if (!nx_check_pointer(to, "the place for the status")) {
        return -1;
    }
    *to = (struct estat){.st_dev = (unsigned long)from->st_dev,
                         .st_ino = (unsigned long)from->st_ino,
                         .st_mode = from->st_mode,
                         .st_nlink = (unsigned)from->st_nlink,
                         .st_uid = from->st_uid,
                         .st_gid = from->st_gid,
                         .st_size = nx_size_of(from->st_size),
                         .st_atim = from->st_atim,
                         .st_mtim = from->st_mtim,
                         .st_ctim = from->st_ctim,
                         .st_blksize = from->st_blksize,
                         .st_blocks = (long)from->st_blocks};
    return 0;
}

/* As with stat, programs ask in order to learn whether a file is there. So that is no failure. */
static int32_t describe_path(const char *path, struct estat *status)
{
    struct stat64 found;
    if (!nx_check_pointer(path, "the file's name")) {
        return -1;
    }
    return nx_libc_stat64(path, &found) == 0 ? report(&found, status) : -1;
}

static int32_t describe_file(long fd, struct estat *status)
{
    const nx_descriptor *descriptor = file_of(fd);
    if (!descriptor) {
        return -1;
    }
    struct stat64 found = {0};
    nx_take_turn();
    fstat64(descriptor->real, &found);
    return report(&found, status);
}

static int32_t get_mode(long fd)
{
    const nx_descriptor *descriptor = file_of(fd);
    return !descriptor ? -1 : descriptor->is_async ? M_ASYNC : descriptor->mode;
}

static int32_t set_mode(long fd, long mode)
{
    bool is_async = nx_word(mode) == M_ASYNC;
    if (!is_async && (nx_word(mode) < 0 || nx_word(mode) >= NX_MODE_COUNT)) {
        return nx_refuse(EINVAL, "the mode is %d, not 0 to %d, or %d", nx_word(mode),
                         NX_MODE_COUNT - 1, M_ASYNC);
    }
    nx_descriptor *descriptor = file_of(fd);
    if (!descriptor) {
        return -1;
    }
    descriptor->is_async = is_async;
    return nx_cfs_set_mode(descriptor, is_async ? NX_MODE_OWN : (nx_io_mode)nx_word(mode));
}

/* Node 0 creates or empties the file before the others open it. */
static int32_t open_together(const char *path, long flags, long mode, long permissions)
{
    bool is_first = hc_running->address == 0;
    int fd = is_first ? nx_open(path, nx_word(flags), (mode_t)permissions) : 0;
    int error_number = errno;
    if (nx_barrier() < 0) {
        return -1;
    }
    if (!is_first) {
        fd = nx_open(path, nx_word(flags) & ~(O_TRUNC | O_EXCL), (mode_t)permissions);
        error_number = errno;
    }
    if (fd < 0) {
        return nx_refuse(error_number, "%s: %s", path, strerror(error_number));
    }
    return set_mode(fd, mode) < 0 ? -1 : fd;
}

/* clang-format off */
NX_DEFINE(cread, (long fd, void *buf, long n), transfer(fd, buf, n, false))
NX_DEFINE(cwrite, (long fd, const void *buf, long n), transfer(fd, buf, n, true))
NX_DEFINE(iread, (long fd, void *buf, long n), begin_transfer(fd, buf, n, false))
NX_DEFINE(iwrite, (long fd, const void *buf, long n), begin_transfer(fd, buf, n, true))
NX_DEFINE_VOID(iowait, (long id), nx_id_wait(id))
NX_DEFINE(iodone, (long id), nx_id_poll(id))
NX_DEFINE(iseof, (long fd), is_at_end(fd))
NX_DEFINE(lsize, (long fd, long offset, long whence),
          (long)extend(fd, nx_word(offset), whence, INT32_MAX))
NX_DEFINE_SIZE(esize, (long fd, esize_t offset, long whence),
               as_size(extend(fd, nx_value_of(offset), whence, INT64_MAX)))
NX_DEFINE_SIZE(eseek, (long fd, esize_t offset, long whence),
               as_size(seek(fd, nx_value_of(offset), whence)))
NX_DEFINE_TWIN(estat, estat, (const char *path, struct estat *status), describe_path(path, status))
NX_DEFINE_TWIN(_estat, estat, (const char *path, struct estat *status), describe_path(path, status))
NX_DEFINE(festat, (long fd, struct estat *status), describe_file(fd, status))
NX_DEFINE(iomode, (long fd), get_mode(fd))
NX_DEFINE_VOID(setiomode, (long fd, long mode), set_mode(fd, mode))
NX_DEFINE(gopen, (const char *path, long flags, long mode, long permissions),
          open_together(path, flags, mode, permissions))
/* clang-format on */
