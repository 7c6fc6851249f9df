#include "apps/nxrun/reruns.h"

#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hypercube/run/console.h"
#include "hypercube/support/folder.h"
#include "hypercube/support/memory.h"

bool nxrun_reruns_open(nxrun_reruns *self, const char *option)
{
    bool is_file = hc_console_input_bytes(stdin) >= 0;
    self->input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    self->input_record = is_file ? -1 : memfd_create("input", MFD_CLOEXEC);
    signal(SIGCHLD, SIG_DFL);
    const char *top = getenv("TMPDIR");
    char *pattern = hc_format("%s/nxrun-XXXXXX", top && *top ? top : P_tmpdir);
    self->folder =
        (is_file || self->input_record >= 0) && mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (!self->folder) {
        error(0, errno, "%s cannot begin, with a folder in TMPDIR", option);
    }
    free(pattern);
    return self->folder;
}

void nxrun_reruns_close(nxrun_reruns *self)
{
    hc_folder_remove(self->folder);
}

static ssize_t read_and_record(void *cookie, char *text, size_t room)
{
    ssize_t bytes = read(STDIN_FILENO, text, room);
    return bytes > 0 ? write(((const nxrun_reruns *)cookie)->input_record, text, (size_t)bytes)
                     : bytes;
}

/* A record must not look like a file, since the original did not. */
static FILE *input_again(const nxrun_reruns *self)
{
    if (self->input_record < 0) {
        FILE *file = fopen("/proc/self/fd/0", "re");
        return file && fseeko(file, self->input_start, SEEK_SET) == 0 ? file : NULL;
    }
    size_t bytes = (size_t)lseek(self->input_record, 0, SEEK_END);
    void *text = mmap(NULL, bytes + 1, PROT_READ, MAP_SHARED, self->input_record, 0);
    return text == MAP_FAILED ? NULL : fmemopen(text, bytes, "r");
}

static bool fall_silent(void)
{
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    return dup2(nowhere, STDIN_FILENO) >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0 &&
           dup2(nowhere, STDERR_FILENO) >= 0;
}

pid_t nxrun_reruns_fork(nxrun_reruns *self, int32_t number, hc_run_config *config)
{
    char *folder = hc_format("%s/%d", self->folder, number);
    pid_t child = mkdir(folder, S_IRWXU) == 0 ? fork() : -1;
    free(folder);
    if (child != 0) {
        return child;
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    snprintf(config->setup.shadow, sizeof config->setup.shadow, "%s", self->folder);
    config->setup.rerun = number;
    config->may_spread = false;
    if (number > 0) {
        config->interval = 0;
        config->in = input_again(self);
    } else if (self->input_record >= 0) {
        config->in = fopencookie(self, "r", (cookie_io_functions_t){.read = read_and_record});
    }
    if (!config->in || (number > 0 && !fall_silent())) {
        error(0, errno, "cannot read standard input again");
        _exit(HC_STATUS_FAILURE);
    }
    return 0;
}

hc_status nxrun_reruns_finish(nxrun_reruns *self, int32_t number, int ending, bool is_stopping)
{
    if (number > 0) {
        char *folder = hc_format("%s/%d", self->folder, number);
        hc_folder_remove(folder);
        free(folder);
    } else if (WIFSIGNALED(ending) && !is_stopping) {
        nxrun_reruns_close(self);
        signal(WTERMSIG(ending), SIG_DFL);
        raise(WTERMSIG(ending));
    }
    return WIFEXITED(ending) ? (hc_status)WEXITSTATUS(ending) : HC_STATUS_FAILURE;
}

hc_status nxrun_reruns_wait(nxrun_reruns *self, int32_t number, pid_t child,
                            const volatile sig_atomic_t *stop)
{
    if (child < 0) {
        error(0, errno, "cannot start a run; is there room in TMPDIR for the program's files?");
        return HC_STATUS_FAILURE;
    }
    int ending = 0;
    do {
        if (*stop) {
            kill(child, *stop);
        }
    } while (waitpid(child, &ending, 0) < 0 && errno == EINTR);
    return nxrun_reruns_finish(self, number, ending, *stop);
}

bool nxrun_reruns_are_sound(const nxrun_reruns *self)
{
    return access(self->folder, F_OK) == 0;
}

hc_time nxrun_reruns_limit(const hc_run_config *rerun, hc_time first_end, int64_t messages)
{
    const hc_engine_options *engine = &rerun->engine;
    hc_time chain = hc_earlier(messages, first_end / hc_later(engine->machine.alpha_short, 1)) + 1;
    double limit = (double)first_end * (10 + (engine->machine.pool_bytes ? 0 : engine->nodes)) +
                   10 * (double)chain * (double)engine->disturbance.jitter;
    return hc_earlier((hc_time_round(limit) / HC_SECOND + 1) * HC_SECOND, HC_TIME_LIMIT);
}
