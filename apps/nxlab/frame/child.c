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

/* What nxlab does at its own exit would end the other runs. */
static void leave_at_once(int status, void *unused)
{
    (void)unused;
    _exit(status);
}

/* With no exec to do it, this closes nxlab's files: their locks must not outlive it. */
static _Noreturn void make_run(const lab_job *job)
{
    on_exit(leave_at_once, NULL);
    prctl(PR_SET_NAME, basename(job->words.all[0]));
    closefrom(LAB_CHILD_PIPES + 1);
    fcntl(LAB_CHILD_PIPES, F_SETFD, FD_CLOEXEC);
    clearerr(stdout);
    FILE *parent = fdopen(LAB_CHILD_PIPES, "w");
    _exit(lab_run_make(&job->run, job->settings.all, job->words.all, parent));
}

/* This is not posix_spawn because that cannot ask for a signal at the parent's death. */
static _Noreturn void become(const lab_job *job, const int ends[LAB_CHILD_PIPES], pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    bool ready = getppid() == parent && freopen("/dev/null", "r", stdin);
    for (int i = 0; ready && i < LAB_CHILD_PIPES; i++) {
        ready = dup2(ends[i], i + 1) >= 0 && fcntl(i + 1, F_SETFD, 0) == 0;
    }
    ready = ready && (!job->folder || chdir(job->folder) == 0);
    if (ready && job->run.nodes) {
        make_run(job);
    } else if (ready) {
        execvp(job->words.all[0], job->words.all);
    }
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", job->words.all[0], strerror(errno));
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
    fflush(NULL); /* or a run would write again what is buffered */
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

static void finish(lab_child *self)
{
    lab_job *job = self->job;
    int status = 0;
    waitpid(self->pid, &status, 0);
    job->status = WIFEXITED(status) ? WEXITSTATUS(status) : LAB_JOB_KILLED + WTERMSIG(status);
    job->out = take_text(self, 0);
    job->err = take_text(self, 1);
    job->extra_bytes = self->output[2].length;
    job->extra = hc_reallocate(self->output[2].bytes, job->extra_bytes + 1, 1);
    if (job->run.nodes) {
        job->result = lab_result_of(job->extra, job->extra_bytes);
    }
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
