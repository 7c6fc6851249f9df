#include "apps/nxrun/trace/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "hypercube/support/memory.h"
#include "hypercube/support/result_file.h"
#include "hypercube/support/sweeper.h"

enum {
    BUFFERS = 8,
    BUFFER_BYTES = 1 << 20,
    HUGE_PAGE_BYTES = 2 << 20
};

typedef struct {
    char *text; /* with NXRUN_SPOOL_ROOM to spare */
    size_t bytes;
    bool is_last;
} buffer;

struct nxrun_spool {
    char *cursor;
    buffer *filling;
    hc_result_file file;
    hc_sweeper sweeper; /* of its draft */
    pthread_t writer;
    sem_t full;
    sem_t empty;
    int error_number; /* the writer's, until it is joined */
    char *memory;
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

/* Filling the kernel's cache would take longer than the run, so whole buffers go straight to the
 * disk. A file system that cannot do that refuses the flag, and loses only speed. */
static void write_buffer(nxrun_spool *self, const buffer *full)
{
    if (self->file.draft) {
        fcntl(fileno(self->file.stream), F_SETFL, full->is_last ? 0 : O_DIRECT);
    }
    if (!self->error_number &&
        fwrite(full->text, 1, full->bytes, self->file.stream) < full->bytes) {
        self->error_number = errno;
    }
}

static void *write_buffers(void *context)
{
    nxrun_spool *self = context;
    for (buffer *next = self->buffers;; next = after(self, next)) {
        await(&self->full);
        write_buffer(self, next);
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
    size_t stride = BUFFER_BYTES + NXRUN_SPOOL_ROOM;
    self->memory = hc_allocate(BUFFERS * stride + HUGE_PAGE_BYTES, 1);
    /* The disk needs buffers aligned, and takes them faster in few pieces. */
    char *aligned = self->memory + -(uintptr_t)self->memory % HUGE_PAGE_BYTES;
    madvise(aligned, BUFFERS * stride, MADV_HUGEPAGE);
    for (size_t i = 0; i < BUFFERS; i++) {
        self->buffers[i].text = aligned + i * stride;
    }
    self->filling = self->buffers;
    self->cursor = self->filling->text;
    sem_init(&self->full, 0, 0);
    sem_init(&self->empty, 0, BUFFERS - 1);
    if (hc_result_file_open(&self->file, path)) {
        setvbuf(self->file.stream, NULL, _IONBF, 0);
        if (!self->file.is_named || hc_sweeper_start(&self->sweeper, self->file.draft)) {
            errno = start_writer(self);
        }
        if (!errno) {
            return self;
        }
        hc_sweeper_dismiss(&self->sweeper);
        hc_result_file_abandon(&self->file);
    }
    free(self->memory);
    free(self);
    return NULL;
}

char *nxrun_spool_cursor(const nxrun_spool *self)
{
    return self->cursor;
}

static void hand_over(nxrun_spool *self, size_t bytes)
{
    self->filling->bytes = bytes;
    sem_post(&self->full);
}

void nxrun_spool_advance(nxrun_spool *self, char *cursor)
{
    self->cursor = cursor;
    if (cursor - self->filling->text >= BUFFER_BYTES) {
        const char *excess = self->filling->text + BUFFER_BYTES;
        hand_over(self, BUFFER_BYTES);
        await(&self->empty);
        self->filling = after(self, self->filling);
        self->cursor = mempcpy(self->filling->text, excess, (size_t)(cursor - excess));
    }
}

void nxrun_spool_put(nxrun_spool *self, const char *text)
{
    for (size_t bytes = 0; (bytes = strnlen(text, NXRUN_SPOOL_ROOM)); text += bytes) {
        nxrun_spool_advance(self, mempcpy(self->cursor, text, bytes));
    }
}

bool nxrun_spool_close(nxrun_spool *self, bool keep)
{
    self->filling->is_last = true;
    hand_over(self, (size_t)(self->cursor - self->filling->text));
    pthread_join(self->writer, NULL);
    hc_sweeper_dismiss(&self->sweeper);
    errno = self->error_number;
    bool whole = keep && !errno;
    if (whole) {
        whole = hc_result_file_close(&self->file);
    } else {
        hc_result_file_abandon(&self->file);
    }
    free(self->memory);
    free(self);
    return whole;
}
