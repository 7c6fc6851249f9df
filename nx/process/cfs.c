#include "nx/process/cfs.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "nx/core/clock.h"
#include "nx/core/collective.h"
#include "nx/core/handlers.h"
#include "nx/core/waits.h"

static nx_io_mode mode_of(int number)
{
    const nx_descriptor *descriptor = nx_descriptor_of(number);
    return descriptor ? (nx_io_mode)descriptor->mode : NX_MODE_OWN;
}

/* Adds to, or replaces, the pointer that the engine keeps for a file. Returns its old value. */
static off64_t move_shared_pointer(int real, off64_t bytes, uint16_t flags)
{
    struct stat64 status = {0};
    fstat64(real, &status);
    char name[40];
    snprintf(name, sizeof name, "%llx:%llx", (unsigned long long)status.st_dev,
             (unsigned long long)status.st_ino);
    hc_record request = {
        .kind = HC_COUNT, .flags = flags, .value = bytes, .payload_bytes = (uint32_t)strlen(name)};
    return nx_ask(&request, name, NULL)->value;
}

/* In the last two modes every node keeps a copy of the pointer, and moves it past the round. */
static off64_t place_in_round(int real, off64_t before, off64_t total)
{
    return lseek64(real, total, SEEK_CUR) - total + before;
}

static off64_t place_in_node_order(int real, size_t bytes)
{
    int32_t *lengths = nx_collect_lengths((int32_t)bytes);
    if (!lengths) {
        return -1;
    }
    off64_t before = 0;
    off64_t total = 0;
    for (int32_t node = 0; node < hc_running->cube_nodes; node++) {
        before = node == hc_running->address ? total : before;
        total += lengths[node];
    }
    free(lengths);
    return place_in_round(real, before, total);
}

static off64_t place(int real, nx_io_mode mode, size_t bytes)
{
    if (mode == NX_MODE_ARRIVAL) {
        return move_shared_pointer(real, (off64_t)bytes, 0);
    }
    if (mode == NX_MODE_ORDERED) {
        return place_in_node_order(real, bytes);
    }
    return place_in_round(real, (off64_t)bytes * hc_running->address,
                          (off64_t)bytes * hc_running->cube_nodes);
}

static ssize_t move_data(int number, void *buffer, size_t bytes, bool writing)
{
    int real = nx_real_descriptor(number);
    if (mode_of(number) == NX_MODE_OWN) {
        nx_take_turn();
        return writing ? write(real, buffer, bytes) : read(real, buffer, bytes);
    }
    off64_t offset = place(real, mode_of(number), bytes);
    nx_take_turn();
    return writing ? pwrite64(real, buffer, bytes, offset) : pread64(real, buffer, bytes, offset);
}

ssize_t nx_cfs_start(int number, void *buffer, size_t bytes, bool writing, int32_t *id)
{
    const hc_machine *machine = &hc_setup.machine;
    nx_spend(machine->file_call_time);
    ssize_t moved = move_data(number, buffer, bytes, writing);
    if (moved >= 0) {
        hc_time per_byte = writing ? machine->disk_write_per_byte : machine->disk_read_per_byte;
        hc_record request = {.kind = HC_DISK,
                             .value = hc_time_round((double)moved * (double)per_byte)};
        *id = nx_ticket_open(&request, NULL, NULL);
    }
    return moved;
}

/* This may be inside the C library, where no handler can run. */
ssize_t nx_cfs_transfer(int number, void *buffer, size_t bytes, bool writing)
{
    nx_descriptor *descriptor = nx_descriptor_of(number);
    /* A flush at the end of the run must not repeat a write, and cannot share a pointer. */
    if (hc_running->stopping && (descriptor->is_busy || descriptor->mode)) {
        return (ssize_t)bytes;
    }
    if (hc_running->forked || hc_running->stopping) {
        return move_data(number, buffer, bytes, writing);
    }
    int32_t id = HC_NO_TICKET;
    nx_handlers_defer();
    ssize_t moved = nx_cfs_start(number, buffer, bytes, writing, &id);
    if (moved >= 0) {
        descriptor->is_busy = true;
        nx_message_wait(id, &(nx_envelope){0});
        descriptor->is_busy = false;
    }
    nx_handlers_allow();
    return moved;
}

off64_t nx_cfs_seek(int number, off64_t offset, int whence)
{
    int real = nx_real_descriptor(number);
    bool shared = mode_of(number) == NX_MODE_ARRIVAL && !hc_running->stopping;
    if (shared && whence == SEEK_CUR) {
        return move_shared_pointer(real, offset, 0) + offset;
    }
    if (whence == SEEK_END) {
        nx_take_turn();
    }
    off64_t position = lseek64(real, offset, whence);
    if (shared && position >= 0) {
        move_shared_pointer(real, position, HC_REPLACE);
    }
    return position;
}

int32_t nx_cfs_set_mode(nx_descriptor *descriptor, nx_io_mode mode)
{
    nx_spend(hc_setup.machine.file_call_time);
    if (nx_barrier() < 0) {
        return -1;
    }
    off64_t position = nx_cfs_seek(descriptor->number, 0, SEEK_CUR);
    lseek64(descriptor->real, position, SEEK_SET);
    descriptor->mode = (int32_t)mode;
    if (mode == NX_MODE_ARRIVAL && hc_running->address == 0) {
        move_shared_pointer(descriptor->real, position, HC_REPLACE);
    }
    return nx_barrier();
}
