/* The kernel takes about as long over a trace as the run does, so the two go on together. */
#include "hypercube/trace/sink.h"

#include <errno.h>
#include <string.h>

/* Waits for the last write, and starts the next. A short one is continued, to learn its cause. */
static void write_next(hc_trace_sink *self, const char *text, size_t bytes)
{
    struct aiocb *last = &self->writing;
    while (last->aio_nbytes && !self->error_number) {
        while (aio_suspend(&(const struct aiocb *){last}, 1, NULL) != 0) {
        }
        self->error_number = aio_error(last);
        int64_t done = hc_later(0, aio_return(last));
        last->aio_offset += done;
        last->aio_buf = (volatile char *)last->aio_buf + (size_t)done;
        last->aio_nbytes -= (size_t)done;
        if (last->aio_nbytes && !self->error_number && aio_write(last) != 0) {
            self->error_number = errno;
        }
    }
    *last = (struct aiocb){.aio_fildes = fileno(self->file.stream),
                           .aio_offset = last->aio_offset,
                           .aio_buf = (char *)text,
                           .aio_nbytes = bytes,
                           .aio_sigevent.sigev_notify = SIGEV_NONE};
    if (bytes && !self->error_number && aio_write(last) != 0) {
        self->error_number = errno;
    }
}

void hc_sink_flush(hc_trace_sink *self)
{
    write_next(self, self->buffer, (size_t)(self->cursor - self->buffer));
    self->cursor = self->buffer = self->buffers[self->buffer == self->buffers[0]];
}

void hc_sink_finish(hc_trace_sink *self, const char *tail)
{
    hc_sink_flush(self);
    write_next(self, tail, strlen(tail));
    write_next(self, NULL, 0);
}
