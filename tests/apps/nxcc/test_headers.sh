# The headers of C, POSIX and glibc compile, whatever they are asked to declare.
source "$(dirname "$0")/lib.sh"

for header in aio alloca argp argz arpa/inet assert byteswap complex ctype dirent dlfcn elf endian \
    envz err errno error execinfo fcntl fenv float fmtmsg fnmatch ftw getopt glob grp iconv ifaddrs \
    inttypes iso646 langinfo libgen libintl limits link locale malloc math mntent monetary mqueue \
    net/if netdb netinet/in netinet/tcp nl_types obstack poll printf pthread pwd regex sched search \
    semaphore setjmp signal spawn stdalign stdarg stdatomic stdbool stddef stdint stdio stdio_ext \
    stdlib stdnoreturn string strings sys/epoll sys/file sys/ioctl sys/ipc sys/mman sys/msg \
    sys/param sys/random sys/resource sys/select sys/sem sys/shm sys/socket sys/stat sys/statvfs \
    sys/time sys/timeb sys/times sys/timex sys/types sys/uio sys/un sys/utsname sys/wait syslog tar \
    termios tgmath threads time uchar ucontext ulimit unistd utime utmpx wchar wctype wordexp; do
    echo "#include <$header.h>"
done >headers.c
cat >>headers.c <<'END'
#include <nx.h>
int main(void) { return wcslen(L"node") != 4; }
END

large='-D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64'
for width in $WIDTHS; do
    for flags in -std=c99 -std=gnu2x '-std=c11 -pedantic-errors -Wall -Wextra -Werror' \
        '-std=gnu89 -D_XOPEN_SOURCE=700' "-D_GNU_SOURCE -O2 -D_FORTIFY_SOURCE=2 $large" \
        '-D_GNU_SOURCE -Ofast'; do
        run 0 nxcc $width $flags -o headers headers.c
    done
    in_every_layout 0 -n 1 ./headers

    # The library fills in its structures as it lays them out, whatever the program's own are like.
    printf 12345 >five
    for flags in '' -D_FILE_OFFSET_BITS=64; do
        $PLAIN_CC $width $flags -o plain structures.c
        nxcc $width $flags -o structures structures.c
        run 0 nxrun -n 1 ./structures
        { ./plain | sed '$d' && echo 'own 16'; } | is out
    done
done
