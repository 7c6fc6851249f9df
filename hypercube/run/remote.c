#include "hypercube/run/remote.h"

#include <argz.h>
#include <arpa/inet.h>
#include <fcntl.h>
#include <netdb.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/values.h"

enum {
    PATIENCE_SECONDS = 5, /* before the user is told what the run is waiting for */
    PARTING_STEPS = 300,
    STEP_MILLISECONDS = 10
};

typedef struct {
    const char *command;
    pid_t pid; /* 0 once it has been waited for */
} launcher;

struct hc_remote {
    const hc_run_config *config;
    hc_wire *wire;
    const hc_zeromq *zeromq;
    hc_invitation *invitation;
    launcher *launchers;
    size_t launcher_count;
    uint32_t *joined;
    int32_t joined_count;
    time_t checked_at;
    time_t note_due; /* or 0 */
};

/* libzmq binds to numbers only, and the other hosts need an address that is not a wildcard. */
char *hc_remote_endpoint(const char *address, hc_error *error)
{
    char *host = hc_format("%s", address);
    char *colon = strchr(host, ':');
    const char *port = colon ? colon + 1 : "0";
    host[strcspn(host, ":")] = '\0';
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(host, NULL, &(struct addrinfo){.ai_family = AF_INET}, &found);
    struct in_addr number = {0};
    if (!failure) {
        number = ((struct sockaddr_in *)(void *)found->ai_addr)->sin_addr;
        freeaddrinfo(found);
    }
    uint64_t port_number = 0;
    const char *fault = failure ? gai_strerror(failure) : NULL;
    if (!hc_parse_whole(port, 0, UINT16_MAX, &port_number)) {
        fault = "give HOST or HOST:PORT, with a port up to 65535";
    } else if (!failure && number.s_addr == INADDR_ANY) {
        fault = "name the one address by which the other hosts reach this one";
    }
    free(host);
    if (fault) {
        hc_error_set(error, "%s: %s", address, fault);
        return NULL;
    }
    return hc_format("tcp://%s:%d", inet_ntoa(number), (int)port_number);
}

/* The program's input and output stay the program's. */
static bool launch(launcher *self, char *board, char *folder, hc_error *error)
{
    char name[] = "sh";
    char option[] = "-c";
    char *script = hc_format("exec %s \"$@\"", self->command);
    char *words[] = {name, option, script, name, board, folder, NULL};
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&streams, STDERR_FILENO, STDOUT_FILENO);
    int failure = posix_spawn(&self->pid, "/bin/sh", &streams, NULL, words, environ);
    posix_spawn_file_actions_destroy(&streams);
    free(script);
    return !failure || hc_error_set(error, "cannot start a launcher: %s", strerror(failure));
}

static bool launch_all(hc_remote *self, bool is_32_bit, hc_error *error)
{
    const hc_run_config *config = self->config;
    char *board = hc_home_path(is_32_bit ? "32/nxboard" : "64/nxboard");
    char *folder = hc_format("%s", self->zeromq->folder_of(self->invitation));
    self->launchers = hc_allocate(config->launcher_bytes + 1, sizeof *self->launchers);
    bool launched = true;
    for (const char *each = NULL;
         launched && (each = argz_next(config->launchers, config->launcher_bytes, each));) {
        launcher *next = &self->launchers[self->launcher_count++];
        next->command = each;
        launched = launch(next, board, folder, error);
    }
    if (!self->launcher_count) {
        hc_run_notify(config, (hc_notice){.kind = HC_NOTICE_START_BOARDS,
                                          .board = board,
                                          .folder = folder,
                                          .boards = config->boards});
    }
    free(folder);
    free(board);
    return launched;
}

hc_remote *hc_remote_invite(const hc_run_config *config, hc_wire *wire, bool is_32_bit,
                            hc_error *error)
{
    hc_remote *self = hc_allocate(1, sizeof *self);
    const hc_zeromq *zeromq = hc_zeromq_load(error); /* as it was for `wire` */
    *self = (hc_remote){.config = config,
                        .wire = wire,
                        .zeromq = zeromq,
                        .invitation = zeromq->invite(wire, config->listen, error),
                        .joined = hc_allocate((size_t)config->boards, sizeof *self->joined),
                        .note_due = config->launchers ? time(NULL) + PATIENCE_SECONDS : 0};
    if (!self->invitation || !launch_all(self, is_32_bit, error)) {
        hc_remote_destroy(self);
        return NULL;
    }
    return self;
}

static void dismiss(hc_remote *self, uint32_t number)
{
    hc_batch batch = {0};
    hc_batch_add(&batch, &(hc_record){.kind = HC_GOODBYE}, NULL);
    self->wire->send(self->wire, number, &batch, true);
    hc_batch_free(&batch);
}

int32_t hc_remote_slot(hc_remote *self, uint32_t number)
{
    for (int32_t slot = 0; slot < self->joined_count; slot++) {
        if (self->joined[slot] == number) {
            return slot;
        }
    }
    if (self->joined_count == self->config->boards) {
        dismiss(self, number);
        return -1;
    }
    self->joined[self->joined_count++] = number;
    if (self->joined_count == self->config->boards) {
        self->zeromq->withdraw(self->invitation);
        self->note_due = 0;
    }
    return self->joined_count - 1;
}

/* A board answers an empty batch with another, and one that has gone cannot be sent it. */
static int32_t count_present(hc_remote *self)
{
    int32_t present = 0;
    for (int32_t slot = 0; slot < self->joined_count; slot++) {
        present += self->wire->send(self->wire, self->joined[slot], &(hc_batch){0}, false);
    }
    return present;
}

/* One that succeeds early may have left its boards running, or in a queue. */
static bool reap_launchers(hc_remote *self, size_t *running, hc_error *error)
{
    *running = 0;
    bool sound = true;
    for (launcher *each = self->launchers; each < self->launchers + self->launcher_count; each++) {
        int status = 0;
        if (each->pid && waitpid(each->pid, &status, WNOHANG) == each->pid) {
            each->pid = 0;
        }
        *running += each->pid != 0;
        if (status) {
            sound = hc_error_set(error, "the launcher '%s' ended with status %d", each->command,
                                 WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
        }
    }
    return sound;
}

bool hc_remote_check(hc_remote *self, hc_error *error)
{
    time_t now = time(NULL);
    if (now == self->checked_at) {
        return true;
    }
    self->checked_at = now;
    if (self->note_due && now >= self->note_due) {
        hc_run_notify(self->config, (hc_notice){.kind = HC_NOTICE_AWAITING,
                                                .joined = self->joined_count,
                                                .boards = self->config->boards});
        self->note_due = 0;
    }
    int32_t lost = self->joined_count - count_present(self);
    if (lost) {
        return hc_error_set(error, "lost the connection to %d of %d boards", lost,
                            self->config->boards);
    }
    size_t running = 0;
    return reap_launchers(self, &running, error);
}

/* True once every board and launcher has ended. */
static bool have_left(hc_remote *self)
{
    uint32_t number = 0;
    for (long wait = STEP_MILLISECONDS; self->wire->wait(self->wire, -1, wait); wait = 0) {
        self->wire->receive(self->wire, &number);
    }
    size_t running = 0;
    hc_error ignored;
    reap_launchers(self, &running, &ignored);
    return !running && !count_present(self);
}

static void signal_launchers(const hc_remote *self, int signal_number)
{
    for (size_t i = 0; i < self->launcher_count; i++) {
        if (self->launchers[i].pid) {
            kill(self->launchers[i].pid, signal_number);
        }
    }
}

void hc_remote_destroy(hc_remote *self)
{
    if (!self) {
        return;
    }
    self->zeromq->destroy(self->invitation);
    for (int32_t slot = 0; slot < self->joined_count; slot++) {
        dismiss(self, self->joined[slot]);
    }
    bool all_came = self->joined_count == self->config->boards;
    for (int step = 0; step < 2 * PARTING_STEPS && !have_left(self); step++) {
        if (step == (all_came ? PARTING_STEPS : 0)) {
            signal_launchers(self, SIGTERM);
        }
    }
    signal_launchers(self, SIGKILL);
    free(self->launchers);
    free(self->joined);
    free(self);
}
