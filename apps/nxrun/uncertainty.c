/* A process can make one run, so each has a child, and this process makes none. */
#include "apps/nxrun/uncertainty.h"

#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "apps/nxrun/doubts.h"
#include "hypercube/run/console.h"
#include "hypercube/run/stop.h"
#include "hypercube/support/folder.h"
#include "hypercube/support/memory.h"

/* A draw that takes this many times as long as the nominal run is taken to poll for ever. */
#define MOST_SLOWING 100

typedef struct {
    const nxrun_request *request;
    nxrun_runner *run;
    const volatile sig_atomic_t *stop;
    char *folder; /* private: see nx/process/shadow.h */
    off_t input_start;
    int input_record; /* of what the nominal run read, unless that was a file; or -1 */

    /* By the draw's number. */
    hc_time *ends; /* shared with the children */
    pid_t *children;
    hc_status *statuses;
} study;

static ssize_t read_and_record(void *cookie, char *text, size_t room)
{
    ssize_t bytes = read(STDIN_FILENO, text, room);
    return bytes > 0 ? write(((const study *)cookie)->input_record, text, (size_t)bytes) : bytes;
}

/* A record must not look like a file, since the original did not. */
static FILE *input_again(const study *self)
{
    if (self->input_record < 0) {
        FILE *file = fopen("/proc/self/fd/0", "re");
        return file && fseeko(file, self->input_start, SEEK_SET) == 0 ? file : NULL;
    }
    size_t bytes = (size_t)lseek(self->input_record, 0, SEEK_END);
    void *text = mmap(NULL, bytes + 1, PROT_READ, MAP_SHARED, self->input_record, 0);
    return text == MAP_FAILED ? NULL : fmemopen(text, bytes, "r");
}

static bool become_draw(const study *self, nxrun_request *request, int32_t number)
{
    hc_run_config *config = &request->run;
    request->draw.number = number;
    request->stats = request->trace = NULL;
    hc_run_use_draw(config, request->draw);
    if (request->seeded) {
        hc_run_use_seed(config, config->engine.disturbance.seed, request->jitter);
    }
    double limit = MOST_SLOWING * ((double)self->ends[0] + HC_SECOND);
    if (limit < (double)config->engine.time_limit) {
        config->engine.time_limit = (hc_time)limit;
    }
    config->interval = 0;
    config->setup.rerun = number;
    config->in = input_again(self);
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    return config->in && dup2(nowhere, STDIN_FILENO) >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0 &&
           dup2(nowhere, STDERR_FILENO) >= 0;
}

static _Noreturn void perform(study *self, int32_t number)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    nxrun_request request = *self->request;
    snprintf(request.run.setup.shadow, sizeof request.run.setup.shadow, "%s", self->folder);
    request.stats = request.stats ? hc_format("%s/stats", self->folder) : NULL;
    if (number == 0 && self->input_record >= 0) {
        request.run.in = fopencookie(self, "r", (cookie_io_functions_t){.read = read_and_record});
    }
    hc_status status = number == 0 || become_draw(self, &request, number)
                           ? self->run(&request, self->stop, &self->ends[number])
                           : HC_STATUS_FAILURE;
    hc_stop_obey();
    _exit((int)status);
}

static bool start(study *self, int32_t number)
{
    char *folder = hc_format("%s/%d", self->folder, number);
    self->children[number] = mkdir(folder, S_IRWXU) == 0 ? fork() : -1;
    free(folder);
    if (self->children[number] == 0) {
        perform(self, number);
    }
    return self->children[number] > 0;
}

/* Waits for any run to end. A signal that asks for a stop is passed on, in either direction. */
static void finish_one(study *self)
{
    int32_t count = self->request->draw.count;
    int ending = 0;
    pid_t child = 0;
    int32_t number = count + 1;
    while (number > count) {
        for (int32_t i = 0; i <= count && *self->stop; i++) {
            if (self->children[i] > 0) {
                kill(self->children[i], *self->stop);
            }
        }
        child = wait(&ending);
        for (number = 0; number <= count && (child < 0 || self->children[number] != child);) {
            number++;
        }
    }
    self->children[number] = 0;
    self->statuses[number] = WIFEXITED(ending) ? (hc_status)WEXITSTATUS(ending) : HC_STATUS_FAILURE;
    if (number > 0) {
        char *folder = hc_format("%s/%d", self->folder, number);
        hc_folder_remove(folder);
        free(folder);
    } else if (WIFSIGNALED(ending) && !*self->stop) {
        hc_folder_remove(self->folder);
        signal(WTERMSIG(ending), SIG_DFL);
        raise(WTERMSIG(ending));
    }
}

static int32_t runs_at_once(const hc_run_config *config)
{
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count > config->boards ? count / config->boards : 1;
}

/* A draw that gives the machine of an earlier one is not run. False if any could not start. */
static bool run_draws(study *self, double *seconds)
{
    hc_draw draw = self->request->draw;
    int32_t *alike = hc_allocate((size_t)draw.count + 1, sizeof *alike);
    int32_t running = 0;
    bool started = true;
    for (draw.number = 1; draw.number <= draw.count && started && !*self->stop; draw.number++) {
        alike[draw.number] = hc_draw_first_alike(draw, self->request->run.profile);
        if (alike[draw.number] == draw.number) {
            started = start(self, draw.number);
            running += started;
        }
        if (running == runs_at_once(&self->request->run)) {
            finish_one(self);
            running--;
        }
    }
    for (; running > 0; running--) {
        finish_one(self);
    }
    for (int32_t i = 1; i <= draw.count; i++) {
        self->statuses[i] = self->statuses[alike[i]];
        seconds[i - 1] =
            self->statuses[i] == HC_STATUS_SUCCESS ? hc_seconds(self->ends[alike[i]]) : NAN;
    }
    free(alike);
    return started && access(self->folder, F_OK) == 0;
}

static bool prepare(study *self)
{
    size_t runs = (size_t)self->request->draw.count + 1;
    self->children = hc_allocate(runs, sizeof *self->children);
    self->statuses = hc_allocate(runs, sizeof *self->statuses);
    self->ends = mmap(NULL, runs * sizeof *self->ends, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    bool is_file = hc_console_input_bytes(stdin) >= 0;
    self->input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    self->input_record = is_file ? -1 : memfd_create("input", MFD_CLOEXEC);
    signal(SIGCHLD, SIG_DFL);
    const char *top = getenv("TMPDIR");
    char *pattern = hc_format("%s/nxrun-XXXXXX", top && *top ? top : P_tmpdir);
    self->folder =
        self->ends != MAP_FAILED && (is_file || self->input_record >= 0) && mkdtemp(pattern)
            ? realpath(pattern, NULL)
            : NULL;
    free(pattern);
    return self->folder;
}

hc_status nxrun_uncertainty(const nxrun_request *request, nxrun_runner *run,
                            const volatile sig_atomic_t *stop)
{
    static study self;
    self = (study){request, run, .stop = stop};
    if (!prepare(&self) || !start(&self, 0)) {
        error(0, errno, "--uncertainty cannot begin, with a folder in TMPDIR");
        return HC_STATUS_FAILURE;
    }
    finish_one(&self);
    hc_status status = self.statuses[0];
    double *seconds = hc_allocate((size_t)request->draw.count, sizeof *seconds);
    bool drawn = status == HC_STATUS_SUCCESS && run_draws(&self, seconds);
    if (drawn && !*stop) {
        nxrun_doubts_say(request, seconds, self.statuses + 1);
    } else if (status == HC_STATUS_SUCCESS && !*stop) {
        error(0, 0,
              "the draws could not be made; is there room in TMPDIR for the program's files?");
        status = HC_STATUS_FAILURE;
    }
    char *stats = hc_format("%s/stats", self.folder);
    if (request->stats && !*stop && access(stats, F_OK) == 0 &&
        !nxrun_doubts_write_stats(request, drawn ? seconds : NULL, stats)) {
        error(0, errno, "cannot write %s", request->stats);
        status = HC_STATUS_FAILURE;
    }
    hc_folder_remove(self.folder);
    free(stats);
    free(seconds);
    return status;
}
