/* The Concurrent File System. Each case runs on four nodes, and leaves /cfs/data. */
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <nx.h>
#include <unistd.h>

#include "tests/cases.h"

enum {
    MEGABYTE = 1000000
};

static char block[MEGABYTE];

static long open_data(long mode)
{
    long fd = gopen("/cfs/data", O_RDWR | O_CREAT | O_TRUNC, mode, 0644);
    assert(iomode(fd) == mode);
    return fd;
}

/* Each node writes twice, the highest first, and then they read it back in the same way. */
static void write_and_read(long mode, long bytes)
{
    long fd = open_data(mode);
    for (int writing = 1; writing >= 0; writing--) {
        for (int round = 0; round < 2; round++) {
            char letter = (char)((round ? 'A' : 'a') + mynode());
            memset(block, writing ? letter : '?', (size_t)bytes);
            gsync();
            usleep((useconds_t)(4 - mynode()) * 10000);
            assert((writing ? cwrite(fd, block, bytes) : cread(fd, block, bytes)) == bytes);
            assert(mode == 0 || (block[0] == letter && block[bytes - 1] == letter));
        }
        gsync();
        assert(mode == 0 || iseof(fd));
        gsync();
        lseek((int)fd, 0, SEEK_SET);
    }
}

static void mode0(void)
{
    write_and_read(0, 2);
}

static void mode1(void)
{
    write_and_read(1, 1 + mynode());
}

static void mode2(void)
{
    write_and_read(2, 1 + mynode());
}

static void mode3(void)
{
    write_and_read(3, 2);
}

static void streams(void)
{
    close((int)open_data(0));
    FILE *file = fopen("/cfs/data", "r+");
    setiomode(fileno(file), 2);
    fprintf(file, "<%ld>", mynode());
    fclose(file);
}

static void sizes(void)
{
    long fd = open_data(0);
    assert(_setiomode(fd, 4) == -1 && errno == EINVAL);
    assert(_cread(999, block, 1) == -1 && errno == EBADF);
    if (mynode() == 0) {
        assert(iseof(fd) && lsize(fd, 10, SEEK_SET) == 10 && !iseof(fd));
        assert(lsize(fd, 5, SEEK_END) == 15 && lsize(fd, 1, SEEK_SET) == 15);
        assert(cread(fd, block, 100) == 15 && iseof(fd));
    }
}

static void print_rate(double start, long nodes)
{
    gsync();
    if (mynode() == 0) {
        printf("%.3f\n", (double)nodes / (dclock() - start));
    }
}

/* Prints megabytes a second, for all nodes together: writing, then reading. */
static void rates(void)
{
    long fd = open_data(3);
    double start = dclock();
    cwrite(fd, block, MEGABYTE);
    print_rate(start, numnodes());
    lseek((int)fd, 0, SEEK_SET);
    start = dclock();
    assert(read((int)fd, block, MEGABYTE) == MEGABYTE);
    print_rate(start, numnodes());
}

static void overlap(void)
{
    long fd = open_data(0);
    if (mynode() != 0) {
        return;
    }
    double start = dclock();
    block[MEGABYTE - 1] = 'z';
    long id = iwrite(fd, block, MEGABYTE);
    assert(!iodone(id) && dclock() - start < 0.01);
    usleep(100000);
    iowait(id);
    assert(dclock() - start > 1 / 7.0 && dclock() - start < 0.15);
    block[MEGABYTE - 1] = 0;
    lseek((int)fd, 0, SEEK_SET);
    for (id = iread(fd, block, MEGABYTE); !iodone(id);) {
    }
    assert(block[MEGABYTE - 1] == 'z');
}

MAIN(CASE(mode0), CASE(mode1), CASE(mode2), CASE(mode3), CASE(streams), CASE(sizes), CASE(rates),
     CASE(overlap))
