/* The rate at which all nodes together write a file, each its own part, and read it back. */
#include <cube.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "calibration/probes/probe.h"
#include "kernels/program/program.h"

static void measure(int file, long bytes, bool writing)
{
    char *part = program_allocate((size_t)bytes + 1, 1);
    lseek(file, (off_t)mynode() * bytes, SEEK_SET);
    double start = probe_start_together();
    if (writing) {
        cwrite(file, part, bytes);
    } else {
        cread(file, part, bytes);
    }
    double seconds = probe_highest(probe_seconds_since(start));
    probe_print("%s,%ld,%ld,%.4f\n", writing ? "write" : "read", numnodes(), bytes,
                (double)numnodes() * (double)bytes / seconds / 1e6);
    free(part);
}

void probe_files(const probe_settings *settings)
{
    long bytes = settings->bytes >= 0 ? settings->bytes : 1000000;
    /* Node 0 makes a new file, so that nothing of the user's is overwritten. */
    int file = mynode() == 0 ? open(settings->file, O_RDWR | O_CREAT | O_EXCL, 0600) : 0;
    program_require(file >= 0, "cannot create %s: %s; name another with --file", settings->file,
                    strerror(errno));
    if (mynode() != 0) {
        file = open(settings->file, O_RDWR);
    }
    probe_print("operation,nodes,bytes,megabytes_per_second\n");
    measure(file, bytes, true);
    measure(file, bytes, false);
    close(file);
    if (mynode() == 0) {
        unlink(settings->file);
    }
}
