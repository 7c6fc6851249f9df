#include "hypercube/run/packing.h"

#include "nx/meter/library.h"

static const char LIBRARIES[] = "libnx.so libc.so.6 libm.so.6 libmvec.so.1 libgcc_s.so.1 ld-linux* "
                                "libblas.so.3 liblapack.so.3 libopenblas.so.0 libgfortran.so.5 "
                                "libquadmath.so.0";

/* Beside the routines that the meter charges, these keep no state, or nx/process makes it each
 * node's own. */
static const char SAFE_IN_LIBC[] =
    "stdin stdout stderr optarg optind opterr optopt "
    "exit _exit _Exit abort __cxa_atexit __cxa_finalize __assert_fail __stack_chk_fail "
    "setjmp _setjmp longjmp _longjmp __sigsetjmp siglongjmp "
    "fopen fopen64 freopen freopen64 fdopen fclose fflush fseek* ftell* fgetpos* fsetpos* rewind "
    "feof ferror clearerr fileno setbuf setvbuf setlinebuf fmemopen open_memstream getw putw "
    "__getdelim __uflow __overflow getc_unlocked putc_unlocked "
    "open open64 creat creat64 close read write pread pwrite lseek lseek64 dup dup2 isatty fsync "
    "fstat fstat64 ftruncate ftruncate64 fchmod stat stat64 lstat lstat64 access chmod mkdir rmdir "
    "truncate unlink remove rename link realpath opendir readdir readdir64 closedir getcwd "
    "basename __xpg_basename dirname "
    "clock times time gettimeofday clock_gettime timespec_get ftime getrusage sleep usleep "
    "nanosleep clock_nanosleep localtime localtime_r gmtime gmtime_r asctime asctime_r ctime "
    "ctime_r mktime "
    "difftime __posix_getopt getopt_long_only getpid getuid geteuid getgid getegid gethostname "
    "uname sysconf getpagesize malloc_usable_size strchrnul strcasestr strxfrm memmem rawmemchr "
    "swscanf vswscanf wcstol wcstoul wcstoll wcstoull strtoimax strtoumax strerror_r "
    "__xpg_strerror_r swab lfind lsearch tsearch tfind tdelete "
    "twalk pread64 pwrite64 readv writev truncate64 dup3 close_range closefrom fdatasync "
    "__tls_get_addr ___tls_get_addr __open_2 __open64_2 mkstemp mkstemp64 mkostemp mkostemp64 "
    "tmpfile tmpfile64 "
    "symlink linkat readlink utime statvfs statvfs64 setbuffer on_exit select poll fdelt "
    "clock_getres getppid getdtablesize get_nprocs get_nprocs_conf __sysconf secure_getenv "
    "__chk_fail";

/* The other libraries are safe but for these, which change the whole process. */
static const char UNSAFE[] =
    "ecvt fcvt signgam "
    "_gfortran_chdir* _gfortran_signal* _gfortran_alarm* _gfortran_kill* _gfortran_system_sub "
    "_gfortran_system _gfortran_execute_command_line* _gfortran_umask* "
    "chdir_ system_";

bool hc_packs_library(const char *library)
{
    return nx_library_lists(LIBRARIES, library);
}

bool hc_packs_import(const char *name, const char *library)
{
    char plain[NX_LIBRARY_NAME_BYTES];
    name = nx_library_plain_name(name, plain);
    return !nx_library_lists(UNSAFE, name) &&
           (!nx_library_lists("libc.so.6 ld-linux*", library) || nx_library_charge_of(name) ||
            nx_library_lists(SAFE_IN_LIBC, name));
}
