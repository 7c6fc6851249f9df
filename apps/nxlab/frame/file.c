#include "apps/nxlab/frame/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

static const char **inputs;
static size_t input_count;

void lab_file_protect(const char *path)
{
    inputs = hc_reallocate(inputs, input_count + 1, sizeof *inputs);
    inputs[input_count++] = path;
}

void lab_file_refuse_input(const char *path)
{
    for (size_t i = 0; i < input_count; i++) {
        if (access(path, F_OK) == 0 && hc_result_file_collides(path, inputs[i])) {
            lab_refuse("writing %s would replace your input %s; move it, or write elsewhere", path,
                       inputs[i]);
        }
    }
}

lab_file lab_file_open(const char *format, ...)
{
    lab_file self = {0};
    LAB_FORMAT(self.path, format);
    lab_file_refuse_input(self.path);
    if (!hc_result_file_open(&self.result, self.path)) {
        lab_fail("cannot write %s: %s", self.path, strerror(errno));
    }
    self.stream = self.result.stream;
    return self;
}

/* A signal waits while the draft has a name. A pipe has no draft, and may block. */
void lab_file_close(lab_file *self)
{
    fflush(self->stream);
    sigset_t before = lab_hold_signals();
    if (!hc_result_file_close(&self->result)) {
        lab_fail("cannot write %s: %s", self->path, strerror(errno));
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    free(self->path);
}

/* The lock lasts until nxlab ends. A file system that has no locks is used without one. */
static void lock_folder(const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        lab_refuse("another nxlab is writing in %s; wait for it, or choose another --out", path);
    }
}

void lab_make_folder(const char *path)
{
    if (*path == '\0') {
        lab_refuse("the output folder's name is empty");
    }
    char *folder = hc_format("%s/", path);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST) {
            lab_refuse("cannot make the folder %s: %s", folder, strerror(errno));
        }
        *slash = '/';
    }
    if (access(folder, W_OK | X_OK) != 0) {
        lab_refuse("cannot write in %s: %s", path, strerror(errno));
    }
    free(folder);
    lock_folder(path);
}
