#include "nx/process/descriptors.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include "hypercube/support/memory.h"
#include "nx/core/call.h"
#include "nx/core/tickets.h"

enum {
    MOST_RESERVED = 256,
    BOARDS_SHARE = 32 /* of descriptors, which is more than it opens */
};

static struct {
    int reserved[MOST_RESERVED];
    int reserved_count;
    int first_own; /* those that the board of a lone node has opened */
    int end_of_own;
    int *inherited;
    size_t inherited_count;
    bool is_listed;
} board;

int nx_failure(int error_number)
{
    errno = error_number;
    return -1;
}

void nx_take_turn(void)
{
    if (!hc_running->forked && !hc_running->stopping) {
        nx_ask(&(hc_record){.kind = HC_TURN}, NULL, NULL);
    }
}

void nx_descriptors_reserve(void)
{
    int end = (int)hc_earlier(MOST_RESERVED, getdtablesize() - BOARDS_SHARE);
    for (int last = STDERR_FILENO; last >= 0 && last + 1 < end; board.first_own = last + 1) {
        last = board.reserved[board.reserved_count++] = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    }
}

/* All that nxrun and the board open for themselves closes on exec. */
static void list_inherited(void)
{
    while (board.reserved_count) {
        close(board.reserved[--board.reserved_count]);
    }
    DIR *folder = opendir("/proc/self/fd");
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));) {
        int real = (int)strtol(entry->d_name, NULL, 10);
        if (real >= NX_STANDARD_COUNT && fcntl(real, F_GETFD) == 0) {
            board.inherited = hc_grow(board.inherited, board.inherited_count, sizeof real);
            board.inherited[board.inherited_count++] = real;
        } else if (real >= board.first_own && real < board.first_own + BOARDS_SHARE) {
            board.end_of_own = real + 1;
        }
    }
    if (folder) {
        closedir(folder);
    }
    board.is_listed = true;
}

/* Where the number is in the table, or would go. */
static nx_descriptor **link_of(int number)
{
    nx_descriptor **link = &nx_my_process()->descriptors;
    while (*link && (*link)->number < number) {
        link = &(*link)->next;
    }
    return link;
}

static int add(nx_descriptor descriptor)
{
    nx_descriptor **link = link_of(descriptor.number);
    descriptor.next = *link;
    *link = hc_allocate(1, sizeof descriptor);
    **link = descriptor;
    return descriptor.number;
}

static int remove_at(nx_descriptor **link)
{
    nx_descriptor descriptor = **link;
    free(*link);
    *link = descriptor.next;
    return descriptor.is_borrowed ? 0 : close(descriptor.real);
}

void nx_descriptors_start(void)
{
    if (!board.is_listed) {
        list_inherited();
    }
    bool packed = !hc_setup.alone;
    for (int i = 0; i < NX_STANDARD_COUNT; i++) {
        add((nx_descriptor){
            .number = i, .real = i, .stream = i, .is_console = true, .is_borrowed = packed});
    }
    for (size_t i = 0; i < board.inherited_count; i++) {
        int real = board.inherited[i];
        add((nx_descriptor){.number = real, .real = real, .is_borrowed = packed});
    }
}

void nx_descriptors_discard(nx_process *process)
{
    while (process->descriptors) {
        process->descriptors->is_borrowed |= process->descriptors->is_console;
        remove_at(&process->descriptors);
    }
}

void nx_descriptors_make_real(void)
{
    for (nx_descriptor *each = nx_my_process()->descriptors; each; each = each->next) {
        each->is_console = false;
    }
}

nx_descriptor *nx_descriptor_of(int number)
{
    nx_descriptor *found = *link_of(number);
    return found && found->number == number ? found : NULL;
}

bool nx_is_console(int number)
{
    const nx_descriptor *descriptor = nx_descriptor_of(number);
    return descriptor && descriptor->is_console;
}

static bool is_the_boards(int number)
{
    return hc_setup.alone && !hc_running->forked && number >= board.first_own &&
           number < board.end_of_own;
}

/* With the console's too. */
static int underlying(int number)
{
    const nx_descriptor *descriptor = nx_descriptor_of(number);
    if (descriptor) {
        return descriptor->real;
    }
    return hc_setup.alone && !is_the_boards(number) ? number : -1;
}

int nx_real_descriptor(int number)
{
    return nx_is_console(number) ? -1 : underlying(number);
}

/* A process of its own would have had room, so a packed node must not be told that it has none. */
static int checked(int real)
{
    if (real < 0 && errno == EMFILE && hc_setup.alone) {
        nx_warn(NX_WARN_OPEN_FILES, "met the limit of %d open files, which 'ulimit -n' raises",
                getdtablesize());
    } else if (real < 0 && errno == EMFILE) {
        char text[160];
        snprintf(text, sizeof text,
                 "met the limit of %d open files, which packed nodes share; raise 'ulimit -n', or "
                 "use --isolate",
                 getdtablesize());
        hc_node_end(HC_REFUSED, 1, text);
    }
    return real;
}

static int lowest_free(int number)
{
    for (const nx_descriptor *each = *link_of(number); each && each->number == number;
         each = each->next) {
        number++;
    }
    return number;
}

int nx_descriptor_adopt(int real, bool is_on_cfs)
{
    if (checked(real) < 0) {
        return -1;
    }
    nx_descriptor adopted = {.number = real, .real = real, .is_on_cfs = is_on_cfs};
    if (!hc_setup.alone) {
        adopted.number = lowest_free(0);
        adopted.closes_on_exec = fcntl(real, F_GETFD) & FD_CLOEXEC;
        fcntl(real, F_SETFD, FD_CLOEXEC);
    }
    return add(adopted);
}

void nx_descriptor_disown(int real)
{
    for (nx_descriptor **link = &nx_my_process()->descriptors; *link; link = &(*link)->next) {
        if ((*link)->real == real) {
            (*link)->is_borrowed = true;
            remove_at(link);
            return;
        }
    }
}

int nx_close(int number)
{
    return nx_descriptor_of(number) ? remove_at(link_of(number)) : close(underlying(number));
}

static int add_copy(int from, int number, int real)
{
    const nx_descriptor *original = nx_descriptor_of(from);
    nx_descriptor copy = original ? *original : (nx_descriptor){0};
    copy.number = number;
    copy.real = real;
    copy.is_borrowed = copy.is_console && !hc_setup.alone;
    copy.closes_on_exec = false;
    return real < 0 ? -1 : add(copy);
}

static int copy_for_packed(int from)
{
    return nx_is_console(from) ? underlying(from)
                               : checked(fcntl(underlying(from), F_DUPFD_CLOEXEC, 0));
}

int nx_dup_from(int from, int least)
{
    if (hc_setup.alone) {
        int real = checked(fcntl(underlying(from), F_DUPFD, least));
        return add_copy(from, real, real);
    }
    return least < 0 || least >= getdtablesize()
               ? nx_failure(EINVAL)
               : add_copy(from, lowest_free(least), copy_for_packed(from));
}

int nx_dup2(int from, int to)
{
    if (to < 0 || to >= getdtablesize() || fcntl(underlying(from), F_GETFD) < 0) {
        return nx_failure(EBADF);
    }
    if (is_the_boards(to)) {
        hc_node_end(HC_REFUSED, 1, "called dup2 for a number that nxrun keeps; use one below 256");
    }
    if (from == to) {
        return to;
    }
    nx_close(to);
    return add_copy(from, to, hc_setup.alone ? dup2(underlying(from), to) : copy_for_packed(from));
}
