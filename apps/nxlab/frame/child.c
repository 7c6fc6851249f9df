#include "apps/nxlab/frame/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "apps/nxlab/frame/exit.h"
#include "hypercube/support/memory.h"

enum {
    READ_BYTES = 1 << 16,
    MAX_OUTPUT_BYTES = 1 << 26,
    CANNOT_START = 127
};

/* This is not posix_spawn because that cannot ask for a signal at the parent's death. */
static _Noreturn void become(const lab_job *job, const int ends[LAB_CHILD_PIPES], pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    bool ready = getppid() == parent && freopen("/dev/null", "r", stdin);
    for (int i = 0; ready && i < LAB_CHILD_PIPES; i++) {
        ready = dup2(ends[i], i + 1) >= 0 && fcntl(i + 1, F_SETFD, 0) == 0;
    }
    if (job->wants_figures) {
        setenv("NXCUBE_FIGURES", "1", 1);
    }
    if (ready && (!job->folder || chdir(job->folder) == 0)) {
        execvp(job->words[0], job->words);
    }
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", job->words[0], strerror(errno));
    _exit(CANNOT_START);
}

void lab_child_start(lab_child *self, lab_job *job, struct pollfd *pipes)
{
    int write_ends[LAB_CHILD_PIPES];
    for (int i = 0; i < LAB_CHILD_PIPES; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) {
            lab_fail("cannot make a pipe: %s; try fewer --jobs", strerror(errno));
        }
        pipes[i] = (struct pollfd){.fd = ends[0], .events = POLLIN};
        write_ends[i] = ends[1];
    }
    pid_t parent = getpid();
    *self = (lab_child){.job = job, .pipes = pipes, .pid = fork()};
    if (self->pid < 0) {
        lab_fail("cannot start a process: %s; try fewer --jobs", strerror(errno));
    }
    if (self->pid == 0) {
        become(job, write_ends, parent);
    }
    for (int i = 0; i < LAB_CHILD_PIPES; i++) {
        close(write_ends[i]);
    }
}

/* Of a flood, the later part is kept: results and the causes of failures come last. */
static void make_room(lab_child *self, int i)
{
    if (self->output[i].length > MAX_OUTPUT_BYTES) {
        self->output[i].length -= MAX_OUTPUT_BYTES / 2;
        memmove(self->output[i].bytes, self->output[i].bytes + MAX_OUTPUT_BYTES / 2,
                self->output[i].length);
    }
    if (self->output[i].length + READ_BYTES >= self->output[i].room) {
        self->output[i].room = 2 * self->output[i].length + READ_BYTES + 1;
        self->output[i].bytes = hc_reallocate(self->output[i].bytes, self->output[i].room, 1);
    }
}

static void read_pipe(lab_child *self, int i)
{
    make_room(self, i);
    char *end = self->output[i].bytes + self->output[i].length;
    ssize_t count = read(self->pipes[i].fd, end, READ_BYTES);
    if (count > 0) {
        self->output[i].length += (size_t)count;
    } else if (count == 0 || errno != EINTR) {
        close(self->pipes[i].fd);
        self->pipes[i].fd = -1;
    }
}

static char *take_text(lab_child *self, int i)
{
    size_t length = self->output[i].length;
    char *text = hc_reallocate(self->output[i].bytes, length + 1, 1);
    for (char *zero = text; (zero = memchr(zero, 0, length - (size_t)(zero - text)));) {
        *zero = ' ';
    }
    text[length] = '\0';
    return text;
}

static double number(const json_t *rows, size_t row, const char *key)
{
    return json_number_value(json_object_get(json_array_get(rows, row), key));
}

static void read_result(lab_job *job)
{
    const json_t *nodes = json_object_get(job->stats, "nodes");
    const json_t *intervals = json_object_get(job->stats, "intervals");
    lab_result *it = &job->result;
    *it = (lab_result){.seconds = lab_job_stat(job, "virtual_seconds"),
                       .messages = lab_job_stat(job, "messages"),
                       .node_count = json_array_size(nodes),
                       .interval_count = json_array_size(intervals)};
    it->compute_seconds = hc_allocate(it->node_count + 1, sizeof *it->compute_seconds);
    for (size_t i = 0; i < it->node_count; i++) {
        it->compute_seconds[i] = number(nodes, i, "compute_seconds");
    }
    it->intervals = hc_allocate(it->interval_count + 1, sizeof *it->intervals);
    for (size_t i = 0; i < it->interval_count; i++) {
        it->intervals[i] = (lab_interval){number(intervals, i, "messages"),
                                          number(intervals, i, "channel_wait_seconds"),
                                          number(intervals, i, "own_port_wait_seconds")};
    }
}

static void finish(lab_child *self)
{
    lab_job *job = self->job;
    int status = 0;
    waitpid(self->pid, &status, 0);
    job->status = WIFEXITED(status) ? WEXITSTATUS(status) : LAB_JOB_KILLED + WTERMSIG(status);
    job->out = take_text(self, 0);
    job->err = take_text(self, 1);
    job->stats = json_loadb(self->output[2].bytes, self->output[2].length, 0, NULL);
    if (job->stats) {
        read_result(job);
        free(self->output[2].bytes);
    } else {
        job->extra = self->output[2].bytes;
        job->extra_bytes = self->output[2].length;
    }
    if (job->stats && job->brief_stats) {
        json_object_del(job->stats, "nodes");
        json_object_del(job->stats, "profile");
    }
    job->done = true;
    *self = (lab_child){0};
}

bool lab_child_read(lab_child *self)
{
    bool open = false;
    for (int i = 0; i < LAB_CHILD_PIPES; i++) {
        if (self->pipes[i].fd >= 0 && self->pipes[i].revents) {
            read_pipe(self, i);
        }
        open = open || self->pipes[i].fd >= 0;
    }
    if (!open) {
        finish(self);
    }
    return !open;
}
