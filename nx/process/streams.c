#include "nx/process/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio_ext.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/support/memory.h"
#include "nx/process/descriptors.h"
#include "nx/process/io.h"
#include "nx/process/paths.h"

typedef struct nx_stream {
    struct nx_stream *next;
    FILE *file;
    bool is_standard; /* it outlives fclose, as the C library's three do */
} nx_stream;

/* The library keeps a file's descriptor here, and fileno reads it. */
#define NUMBER(file) ((file)->_fileno)

void leave_list_of_streams(FILE *file) __asm__("_IO_un_link");

/* The callbacks also run with no node, when an ended node's streams are discarded. */
static ssize_t on_read(void *cookie, char *buffer, size_t bytes)
{
    return nx_read(NUMBER(((nx_stream *)cookie)->file), buffer, bytes);
}

static ssize_t on_write(void *cookie, const char *buffer, size_t bytes)
{
    size_t done = 0;
    for (ssize_t step = 1; hc_running && done < bytes && step > 0;) {
        step = nx_write(NUMBER(((nx_stream *)cookie)->file), buffer + done, bytes - done);
        done += step > 0 ? (size_t)step : 0;
    }
    return (ssize_t)done;
}

static int on_seek(void *cookie, off64_t *offset, int whence)
{
    *offset = hc_running ? nx_lseek(NUMBER(((nx_stream *)cookie)->file), *offset, whence) : -1;
    return *offset < 0 ? -1 : 0;
}

static nx_stream **link_of(const FILE *file)
{
    nx_stream **link = &nx_my_process()->streams;
    while (*link && (*link)->file != file) {
        link = &(*link)->next;
    }
    return link;
}

static int on_close(void *cookie)
{
    nx_stream *stream = cookie;
    int status = 0;
    if (hc_running) {
        *link_of(stream->file) = stream->next;
        status = nx_close(NUMBER(stream->file));
    }
    free(stream);
    return status;
}

/* These are the library's own bits, which fopencookie sets once and freopen must set again. */
static FILE *in_mode(FILE *file, const char *mode)
{
    enum {
        NO_READS = 4,
        NO_WRITES = 8,
        WRITING = 0x800,
        APPENDING = 0x1000
    };
    if (file) {
        file->_flags &= ~(NO_READS | NO_WRITES | WRITING | APPENDING);
        file->_IO_write_end = file->_IO_write_ptr;
        file->_flags |= *mode == 'a' ? APPENDING : 0;
        file->_flags |= strchr(mode, '+') ? 0 : *mode == 'r' ? NO_WRITES : NO_READS;
    }
    return file;
}

static FILE *wrap(int number)
{
    if (number < 0) {
        return NULL;
    }
    nx_stream *stream = hc_allocate(1, sizeof *stream);
    stream->file =
        fopencookie(stream, "r+", (cookie_io_functions_t){on_read, on_write, on_seek, on_close});
    if (!stream->file) {
        free(stream);
        return NULL;
    }
    /* fclose would search the list for it, among every other node's streams. */
    if (!hc_setup.alone) {
        leave_list_of_streams(stream->file);
    }
    __fsetlocking(stream->file, FSETLOCKING_BYCALLER);
    NUMBER(stream->file) = number;
    stream->next = nx_my_process()->streams;
    nx_my_process()->streams = stream;
    return stream->file;
}

static FILE *wrap_standard(int number)
{
    FILE *file = wrap(number);
    nx_my_process()->streams->is_standard = true;
    if (number != STDIN_FILENO) {
        setvbuf(file, NULL, _IONBF, 0);
    }
    return file;
}

void nx_streams_open_standard(void)
{
    stdin = wrap_standard(STDIN_FILENO);
    stdout = wrap_standard(STDOUT_FILENO);
    stderr = wrap_standard(STDERR_FILENO);
}

int nx_streams_flush(void)
{
    int status = 0;
    for (const nx_stream *stream = nx_my_process()->streams; stream; stream = stream->next) {
        if (__fpending(stream->file) && fflush(stream->file) != 0) {
            status = EOF;
        }
    }
    /* Those of popen, for instance. */
    status |= hc_setup.alone ? fflush(NULL) : 0;
    return status;
}

void nx_streams_discard(nx_process *process)
{
    while (process->streams) {
        FILE *file = process->streams->file;
        process->streams = process->streams->next;
        __fpurge(file);
        fclose(file);
    }
}

static int open_in_mode(const char *path, const char *mode)
{
    if (!*mode || !strchr("rwa", *mode)) {
        errno = EINVAL;
        return -1;
    }
    int flags = *mode == 'r' ? 0 : O_CREAT | (*mode == 'w' ? O_TRUNC : O_APPEND);
    int access = *mode == 'r' ? O_RDONLY : O_WRONLY;
    flags |= (strchr(mode, '+') ? O_RDWR : access) | (strchr(mode, 'x') ? O_EXCL : 0);
    flags |= strchr(mode, 'e') ? O_CLOEXEC : 0;
    int number = nx_open(path, flags, 0666);
    if (number >= 0 && *mode == 'a' && !strchr(mode, '+')) {
        lseek64(nx_real_descriptor(number), 0, SEEK_END);
    }
    return number;
}

NX_LIBC(FILE *, fopen, (const char *path, const char *mode))
{
    return in_mode(wrap(open_in_mode(path, mode)), mode);
}

NX_LIBC(FILE *, tmpfile, (void))
{
    return wrap(nx_descriptor_adopt(open64(P_tmpdir, O_TMPFILE | O_RDWR, 0600), false));
}

NX_LIBC(FILE *, fdopen, (int number, const char *mode))
{
    bool is_open = nx_is_console(number) || fcntl(nx_real_descriptor(number), F_GETFD) >= 0;
    return is_open ? in_mode(wrap(number), mode) : NULL;
}

NX_LIBC(FILE *, freopen, (const char *path, const char *mode, FILE *file))
{
    if (!*link_of(file)) {
        return freopen(path, mode, file);
    }
    if (!path) {
        return file;
    }
    fflush(file);
    __fpurge(file);
    clearerr(file);
    int number = open_in_mode(path, mode);
    if (number >= 0 && number != NUMBER(file)) {
        nx_dup2(number, NUMBER(file));
        nx_close(number);
    }
    return number < 0 ? NULL : in_mode(file, mode);
}

static bool is_standard(const FILE *file)
{
    const nx_stream *stream = *link_of(file);
    return stream && stream->is_standard;
}

NX_LIBC(int, fclose, (FILE * file))
{
    return is_standard(file) ? fflush(file) | nx_close(NUMBER(file)) : fclose(file);
}

NX_LIBC(int, fflush, (FILE * file))
{
    return file ? fflush(file) : nx_streams_flush();
}

NX_LIBC(int, setvbuf, (FILE * file, char *buffer, int mode, size_t bytes))
{
    return is_standard(file) ? 0 : setvbuf(file, buffer, mode, bytes);
}

NX_LIBC(void, setbuffer, (FILE * file, char *buffer, size_t bytes))
{
    nx_libc_setvbuf(file, buffer, buffer ? _IOFBF : _IONBF, bytes);
}

NX_LIBC(void, setbuf, (FILE * file, char *buffer))
{
    nx_libc_setbuffer(file, buffer, BUFSIZ);
}

NX_LIBC(void, setlinebuf, (FILE * file))
{
    nx_libc_setvbuf(file, NULL, _IOLBF, 0);
}

NX_LIBC(void, perror, (const char *prefix))
{
    bool named = prefix && *prefix;
    fprintf(stderr, "%s%s%s\n", named ? prefix : "", named ? ": " : "", strerror(errno));
}

__attribute__((format(printf, 2, 0)))
NX_LIBC(int, vdprintf, (int number, const char *format, va_list arguments))
{
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    if (length >= 0) {
        length = (int)nx_write(number, text, (size_t)length);
        free(text);
    }
    return length;
}

#define DEFINE_PRINT(name, place, ...)                                                             \
    __attribute__((format(printf, place, place + 1))) NX_LIBC(int, name, (__VA_ARGS__, ...))       \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        int length = nx_libc_vdprintf(number, format, arguments);                                  \
        va_end(arguments);                                                                         \
        return length;                                                                             \
    }
#define FLAG __attribute__((unused)) int flag
DEFINE_PRINT(dprintf, 2, int number, const char *format)
DEFINE_PRINT(__dprintf_chk, 3, int number, FLAG, const char *format)

__attribute__((format(printf, 3, 0)))
NX_LIBC(int, __vdprintf_chk, (int number, FLAG, const char *format, va_list arguments))
{
    return nx_libc_vdprintf(number, format, arguments);
}
