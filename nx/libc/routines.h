/* The rows of table.c: a list of names, whether they are safe when packed, the file of nx/process
 * that replaces them, and what they cost. The first row that lists a name counts.
 *
 * A name that ends in * is a prefix. NAME is replaced by nx_libc_NAME; NAME=OTHER by what replaces
 * OTHER, or by OTHER itself if that begins with nx_.
 *
 * CHARGED(operation, how many, which argument counts bytes or 0, timeless) is paid at the call.
 * FREE computes next to nothing. UNCHARGED computes, and the link warns of it. */
/* clang-format off */
/* Replaced. */
{"qsort qsort_r bsearch",
 NX_PACKS, "callbacks.c", CHARGED(HC_OP_LIBRARY_CALL, 1, 0, false)},
{"twalk lfind lsearch tsearch tfind tdelete",
 NX_PACKS, "callbacks.c", UNCHARGED},
{"clock times time gettimeofday clock_gettime clock_getres ftime getrusage sleep usleep "
 "clock_nanosleep nanosleep localtime gmtime asctime ctime",
 NX_PACKS, "clocks.c", FREE},
{"thrd_sleep=nanosleep",
 NX_ISOLATES, "clocks.c", FREE},
{"timespec_get",
 NX_PACKS, "clocks.c", UNCHARGED},
{"getcwd __getcwd_chk=getcwd",
 NX_PACKS, "directory.c", FREE},
{"exit=nx_exit _exit _Exit=_exit abort __assert_fail __cxa_atexit __cxa_finalize on_exit "
 "__cxa_thread_atexit_impl=__cxa_atexit",
 NX_PACKS, "exit.c", FREE},
{"popen pclose fork vfork=fork system",
 NX_ISOLATES, "exit.c", FREE},
{"free aligned_alloc=memalign malloc calloc valloc memalign posix_memalign realloc "
 "reallocarray getline getdelim",
 NX_PACKS, "heap.c", CHARGED(HC_OP_LIBRARY_CALL, 1, 0, false)},
{"__getdelim=getdelim malloc_usable_size mallinfo mallinfo2",
 NX_PACKS, "heap.c", FREE},
{"strdup strndup",
 NX_PACKS, "heap.c", CHARGED(HC_OP_LIBRARY_CALL, 1, 0, true)},
{"read __read_chk write=nx_write readv writev pread pread64 __pread_chk __pread64_chk pwrite "
 "pwrite64 lseek lseek64=nx_lseek close=nx_close close_range closefrom dup dup2=nx_dup2 dup3 "
 "isatty ioctl fstat fstat64 ftruncate ftruncate64 fchmod fsync fdatasync=fsync",
 NX_PACKS, "io.c", FREE},
{"fcntl fcntl64=fcntl __fxstat flock lockf lockf64",
 NX_ISOLATES, "io.c", FREE},
{"getopt getopt_long",
 NX_PACKS, "options.c", CHARGED(HC_OP_LIBRARY_CALL, 1, 0, false)},
{"__posix_getopt",
 NX_PACKS, "options.c", FREE},
{"getopt_long_only",
 NX_PACKS, "options.c", UNCHARGED},
{"strtok",
 NX_PACKS, "options.c", CHARGED(HC_OP_LIBRARY_CALL, 1, 0, true)},
{"open open64=open __open_2 __open64_2=__open_2 creat creat64=creat mkstemp "
 "mkstemp64=mkstemp mkostemp mkostemp64=mkostemp linkat opendir closedir "
 "__realpath_chk=realpath __readlink_chk=readlink stat stat64 lstat lstat64 access chmod "
 "mkdir truncate rmdir unlink remove rename link symlink truncate64 utime statvfs statvfs64 "
 "readlink realpath chdir",
 NX_PACKS, "paths.c", FREE},
{"__xstat __lxstat",
 NX_ISOLATES, "paths.c", FREE},
{"poll __poll_chk=poll select",
 NX_PACKS, "poll.c", FREE},
{"ppoll __ppoll_chk=ppoll pselect",
 NX_ISOLATES, "poll.c", FREE},
{"rand srand=srandom random srandom initstate setstate drand48 erand48 lrand48 nrand48 "
 "mrand48 jrand48 srand48 seed48 lcong48",
 NX_PACKS, "random.c", CHARGED(HC_OP_LIBRARY_CALL, 1, 0, false)},
{"pthread_create thrd_create timer_create timerfd_create sigwait sigwaitinfo sigtimedwait "
 "epoll_wait epoll_pwait pthread_cond_timedwait sem_timedwait fgetwc getwchar "
 "fgetws __fgetws_chk wscanf __isoc99_wscanf __isoc23_wscanf fwscanf __isoc99_fwscanf "
 "__isoc23_fwscanf",
 NX_ISOLATES, "refused.c", FREE},
{"getwc ungetwc",
 NX_PACKS, "refused.c", FREE},
{"getenv",
 NX_PACKS, "settings.c", CHARGED(HC_OP_LIBRARY_CALL, 1, 0, false)},
{"secure_getenv=getenv sysconf __sysconf=sysconf get_nprocs get_nprocs_conf=get_nprocs "
 "getdtablesize",
 NX_PACKS, "settings.c", FREE},
{"getpid getppid kill killpg raise signal",
 NX_PACKS, "signals.c", FREE},
{"getitimer setitimer alarm ualarm pause sigsuspend wait waitpid sigaction",
 NX_ISOLATES, "signals.c", FREE},
{"fopen fopen64=fopen freopen freopen64=freopen tmpfile tmpfile64=tmpfile fdopen fclose "
 "fflush setvbuf setbuf setbuffer setlinebuf",
 NX_PACKS, "streams.c", FREE},
{"fflush_unlocked=fflush",
 NX_ISOLATES, "streams.c", FREE},
{"perror dprintf __dprintf_chk vdprintf __vdprintf_chk",
 NX_PACKS, "streams.c", CHARGED(HC_OP_FORMAT, 1, 0, false)},
{"putwc=fputwc",
 NX_PACKS, "wide.c", UNCHARGED},
{"fputws fputwc putwchar wprintf fwprintf vwprintf vfwprintf",
 NX_ISOLATES, "wide.c", UNCHARGED},
{"__wprintf_chk __fwprintf_chk __vwprintf_chk __vfwprintf_chk",
 NX_ISOLATES, "wide.c", FREE},

/* Left as they are, and charged. */
{"ecvt fcvt",
 NX_ISOLATES, NULL, CHARGED(HC_OP_FORMAT, 1, 0, false)},
{"__errno_location __ctype_* expect expect_with_probability alloca alloca_with_align "
 "stack_save stack_restore va_start va_end va_copy prefetch assume_aligned constant_p "
 "program_figure",
 NX_PACKS, NULL, CHARGED(HC_OP_INTEGER, 0, 0, true)},
{"abs labs llabs toupper tolower toascii isalnum isalpha isascii isblank iscntrl isdigit "
 "isgraph islower isprint ispunct isspace isupper isxdigit htonl htons ntohl ntohs bswap* "
 "clz* ctz* ffs* popcount* parity* _gfortran_ishftc*",
 NX_PACKS, NULL, CHARGED(HC_OP_INTEGER, 3, 0, true)},
{"fabs copysign fmin fmax fdim isnan isinf isinf_sign isfinite finite signbit fpclassify "
 "__isnan __isinf __finite __signbit __fpclassify conj creal cimag",
 NX_PACKS, NULL, CHARGED(HC_OP_DOUBLE_ADD, 1, 0, true)},
{"floor ceil trunc round rint nearbyint lround llround iround lrint llrint lfloor lceil "
 "ldexp frexp modf scalbn logb ilogb nextafter",
 NX_PACKS, NULL, CHARGED(HC_OP_CONVERT, 2, 0, true)},
{"powi fma _gfortran_pow_*",
 NX_PACKS, NULL, CHARGED(HC_OP_DOUBLE_MULTIPLY, 3, 0, true)},
{"fmod remainder drem",
 NX_PACKS, NULL, CHARGED(HC_OP_DOUBLE_DIVIDE, 2, 0, true)},
{"div ldiv lldiv",
 NX_PACKS, NULL, CHARGED(HC_OP_INTEGER_DIVIDE, 1, 0, true)},
{"sqrt hypot cabs",
 NX_PACKS, NULL, CHARGED(HC_OP_SQUARE_ROOT, 1, 0, true)},
{"sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 log "
 "log2 log10 log1p cbrt erf erfc carg",
 NX_PACKS, NULL, CHARGED(HC_OP_TRANSCENDENTAL, 1, 0, true)},
{"pow sincos cexpi gamma lgamma tgamma j0 j1 jn y0 y1 yn csqrt cexp clog csin ccos ctan cpow",
 NX_PACKS, NULL, CHARGED(HC_OP_TRANSCENDENTAL, 2, 0, true)},
{"memcpy memmove mempcpy memset memcmp bcopy bcmp",
 NX_PACKS, NULL, CHARGED(HC_OP_CALL, 1, 3, true)},
{"bzero",
 NX_PACKS, NULL, CHARGED(HC_OP_CALL, 1, 2, true)},
{"strtod strtof strtold atof gcvt strftime",
 NX_PACKS, NULL, CHARGED(HC_OP_FORMAT, 1, 0, false)},
{"strlen strnlen strcpy strncpy strcat strncat strcmp strncmp strcasecmp strncasecmp strcoll "
 "strchr strrchr strstr strspn strcspn strpbrk strtok_r strsep strerror strtol strtoul "
 "strtoll strtoull stpcpy stpncpy memchr memrchr memccpy index rindex atoi atol atoll "
 "_gfortran_string_* _gfortran_compare_string _gfortran_concat_string _gfortran_adjust* "
 "_gfortran_select_string",
 NX_PACKS, NULL, CHARGED(HC_OP_LIBRARY_CALL, 1, 0, true)},
{"cfree rand_r getc fgetc getchar ungetc putc fputc putchar fgets gets fread fwrite fputs "
 "_gfortran_rand _gfortran_irand _gfortran_srand _gfortran_random_r* _gfortran_st_* "
 "_gfortran_internal_pack _gfortran_internal_unpack",
 NX_PACKS, NULL, CHARGED(HC_OP_LIBRARY_CALL, 1, 0, false)},
{"printf fprintf sprintf snprintf asprintf vprintf vfprintf vsprintf vsnprintf vasprintf "
 "puts scanf fscanf sscanf vscanf vfscanf vsscanf _gfortran_transfer_* program_printf "
 "program_fprintf",
 NX_PACKS, NULL, CHARGED(HC_OP_FORMAT, 1, 0, false)},

/* The compiled part of libstdc++, by mangled name: a number to or from a stream; a string's
 * elements and size; then operator new, operator delete and the rest. */
{"_ZNSolsE* _ZNSirsE*",
 NX_PACKS, NULL, CHARGED(HC_OP_FORMAT, 1, 0, false)},
{"_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEix* "
 "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEix* "
 "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE4size* "
 "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6length*",
 NX_PACKS, NULL, CHARGED(HC_OP_CALL, 1, 0, false)},
{"_Znw* _Zna* _Zdl* _Zda* _ZSt* _ZNS* _ZNKS* __cxa_throw __cxa_rethrow __dynamic_cast",
 NX_PACKS, NULL, CHARGED(HC_OP_LIBRARY_CALL, 1, 0, false)},

/* Left as they are, with no state that nodes could share. */
{"stdin stdout stderr optarg optind opterr optopt __stack_chk_fail setjmp _setjmp longjmp "
 "_longjmp __sigsetjmp siglongjmp fseek* ftell* fgetpos* fsetpos* rewind feof ferror "
 "clearerr fileno fmemopen open_memstream __uflow __overflow readdir readdir64 "
 "basename __xpg_basename dirname localtime_r gmtime_r mktime difftime getuid geteuid getgid "
 "gethostname uname getpagesize __xpg_strerror_r __tls_get_addr ___tls_get_addr fdelt "
 "__chk_fail feclearexcept fetestexcept feenableexcept fedisableexcept fegetround fesetround "
 "fegetenv fegetexcept fesetexceptflag fesetenv feholdexcept feupdateenv feraiseexcept lsame_ ilaenv_ xerbla_ dlamch_ "
 "slamch_ GOMP_* omp_*",
 NX_PACKS, NULL, FREE},
{"getw putw getc_unlocked putc_unlocked asctime_r ctime_r getegid strchrnul strcasestr "
 "strxfrm memmem rawmemchr swscanf vswscanf wcstol wcstoul wcstoll wcstoull strtoimax "
 "strtoumax strerror_r swab _gfortran_matmul* _gfortran_sum* _gfortran_product* "
 "_gfortran_maxval* _gfortran_minval* _gfortran_maxloc* _gfortran_minloc* _gfortran_findloc* "
 "_gfortran_cshift* _gfortran_eoshift* _gfortran_reshape* _gfortran_pack* _gfortran_unpack* "
 "_gfortran_spread* _gfortran_norm2* _gfortran_arandom*",
 NX_PACKS, NULL, UNCHARGED},
{"pthread_mutex_lock pthread_mutex_unlock pthread_mutex_trylock __newlocale __duplocale "
 "__freelocale __uselocale __nl_langinfo_l __iswctype_l __wctype_l __towlower_l __towupper_l "
 "__strcoll_l __strxfrm_l __strftime_l __strtod_l __strtof_l __wcscoll_l __wcsxfrm_l "
 "__wcsftime_l",
 NX_PACKS, NULL, FREE},
{NX_CXX_IMPORTS,
 NX_PACKS, NULL, UNCHARGED},

/* These use what only a whole process has. */
{"signgam _gfortran_signal* _gfortran_alarm* "
 "_gfortran_system_sub _gfortran_system _gfortran_execute_command_line* _gfortran_umask* "
 "system_ atexit error err errx warn warnx tmpnam mktemp pipe sync umask getwd "
 "sigemptyset sigfillset sigaddset sigdelset sigismember sigprocmask sigpending "
 "sigblock sigsetmask sigset sighold sigrelse sigignore siginterrupt sigaltstack sigpause "
 "exec* getlogin getpw* getrlimit* setrlimit* setenv unsetenv putenv "
 "setlocale brk sbrk mmap* munmap mallopt tzset timer_*",
 NX_ISOLATES, NULL, FREE},
{"nx_nfork* _nx_nfork nx_int_nx_nfork nx_int__nx_nfork",
 NX_ISOLATES, NULL, FREE},
{"dlopen argz_* envz_*",
 NX_NEEDS_PROCESS_HEAP, NULL, UNCHARGED},
{"__gettimeofday64 __nanosleep64 __getrusage64 __timespec_get64 __select64 __pselect64 __ppoll64 "
 "__setitimer64 __getitimer64",
 NX_READS_REAL_CLOCK, NULL, FREE},
