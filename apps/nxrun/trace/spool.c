#include "apps/nxrun/trace/spool.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"
#include "kernels/program/result.h"

enum {
    BUFFERS = 8,
    BUFFER_BYTES = 256 << 10
};

typedef struct {
    size_t bytes;
    bool is_last;
    char text[BUFFER_BYTES + NXRUN_SPOOL_ROOM];
} buffer;

struct nxrun_spool {
    char *cursor;
    buffer *filling;
    program_result file;
    pthread_t writer;
    sem_t full;
    sem_t empty;
    int error_number; /* the writer's, until it is joined */
    buffer buffers[BUFFERS];
};

static void await(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0) {
    }
}

static buffer *after(nxrun_spool *self, buffer *one)
{
    return one + 1 < self->buffers + BUFFERS ? one + 1 : self->buffers;
}

static void *write_buffers(void *context)
{
    nxrun_spool *self = context;
    for (buffer *next = self->buffers;; next = after(self, next)) {
        await(&self->full);
        if (!self->error_number &&
            fwrite(next->text, 1, next->bytes, self->file.stream) < next->bytes) {
            self->error_number = errno;
        }
        if (next->is_last) {
            return NULL;
        }
        sem_post(&self->empty);
    }
}

/* Signals belong to the thread that runs the nodes. */
static int start_writer(nxrun_spool *self)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&self->writer, NULL, write_buffers, self);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return failure;
}

nxrun_spool *nxrun_spool_open(const char *path)
{
    nxrun_spool *self = hc_allocate(1, sizeof *self);
    self->filling = self->buffers;
    self->cursor = self->filling->text;
    sem_init(&self->full, 0, 0);
    sem_init(&self->empty, 0, BUFFERS - 1);
    if (program_result_open(&self->file, path)) {
        setvbuf(self->file.stream, NULL, _IONBF, 0);
        errno = start_writer(self);
        if (!errno) {
            return self;
        }
        program_result_abandon(&self->file);
    }
    free(self);
    return NULL;
}

char *nxrun_spool_cursor(const nxrun_spool *self)
{
    return self->cursor;
}

static void hand_over(nxrun_spool *self)
{
    self->filling->bytes = (size_t)(self->cursor - self->filling->text);
    sem_post(&self->full);
}

void nxrun_spool_advance(nxrun_spool *self, char *cursor)
{
    self->cursor = cursor;
    if (cursor - self->filling->text >= BUFFER_BYTES) {
        hand_over(self);
        await(&self->empty);
        self->filling = after(self, self->filling);
        self->cursor = self->filling->text;
    }
}

bool nxrun_spool_close(nxrun_spool *self, bool keep)
{
    self->filling->is_last = true;
    hand_over(self);
    pthread_join(self->writer, NULL);
    errno = self->error_number;
    bool whole = keep && !errno;
    if (whole) {
        whole = program_result_close(&self->file);
    } else {
        program_result_abandon(&self->file);
    }
    free(self);
    return whole;
}
