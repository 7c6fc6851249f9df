#include "apps/nxcc/driver.h"

#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "apps/nxcc/imports.h"
#include "apps/nxcc/request.h"
#include "apps/nxcc/toolchain.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

/* The user's options can undo these. */
static const char DEFAULTS[] =
    "-g1 -D__nxcube__ -U_FORTIFY_SOURCE -fno-stack-protector -fcf-protection=none "
    "-fstack-clash-protection -ffp-contract=off -fno-strict-aliasing "
    "-fno-aggressive-loop-optimizations --param=logical-op-non-short-circuit=0";

/* These win back what the meter and static locals cost: a node has one thread, and a tight loop
 * with a few more bytes in it should not straddle a fetch boundary. */
static const char SPEED[] = "-fallow-store-data-races -falign-loops=32 -falign-jumps=32 "
                            "-Wa,-mbranches-within-32B-boundaries";

/* The user cannot undo these. Reports find a source line from a call's return address. */
static const char ESSENTIALS[] =
    "-fPIC -fno-semantic-interposition -fno-plt -fno-lto "
    "-fno-optimize-sibling-calls -fno-crossjumping -fno-tree-tail-merge";

/* A board loads a copy for each node, so it should have few segments, and then patches its
 * imports, so they should be bound and writable. Newer loaders refuse an object that asks for an
 * executable stack, so a node that needs one asks when it runs. */
static const char LINKING[] = "-shared -Wl,-Bsymbolic,-z,defs,-z,now,-z,norelro,-z,noseparate-code "
                              "-Wl,-z,noexecstack,--enable-new-dtags,-e,nx_entry";

static const char LIBRARIES[] =
    "-Wl,--no-as-needed -lnx -lwithdrawn -Wl,--as-needed "
    "-l:libstdc++.a -l:libblas.so.3 -l:liblapack.so.3 -lgfortran -lm -l:libtirpc.so.3";

/* What libstdc++ has and the program does not use would be copied for each node, and its imports
 * would keep the nodes from being packed. */
static const char CXX_LINKING[] = "-static-libstdc++ -Wl,--gc-sections";

static const char HELP[] =
    "Compiles and links %s programs for the emulated iPSC/860. nxrun runs them.\n\n"
    "  -node           Link a node program (the default)\n"
    "  -host           Link a host program\n"
    "  -m32            Give long and pointers 32 bits, as the i860 did\n"
    "  --period-tools  Print the folder of icc, if77, getcube and the other period\n"
    "                  commands; with -m32, of those that build for 32 bits\n"
    "  --show-cflags   Print the options that GCC is given to compile, one a line\n"
    "  --show-libs     Print those that it is given to link\n"
    "  --help          Print this help\n"
    "  --version       Print the version\n\n"
    "Options of Intel's compilers (-i860, -Mvect, -Knoieee, -lkmath ...) are accepted.\n"
    "Every other argument goes to %s. BLAS, LAPACK and libm are linked as needed.\n";

static const struct {
    const char *name;
    const char *compiler;
} LANGUAGES[] = {
    [NXCC_C] = {"C", "gcc"}, [NXCC_FORTRAN] = {"Fortran", "gfortran"}, [NXCC_CXX] = {"C++", "g++"}};

static const char *bits(const nxcc_request *request)
{
    return request->m32 ? "32" : "64";
}

/* Adds one word: `option`, then the path of lib/nxcube/`folder``file`. */
static void add_path(nxcc_words *command, const char *option, const char *folder, const char *file)
{
    nxcc_words_add(command, hc_format("%s%s%s", option, hc_home_path(folder), file));
}

static void add_defaults(nxcc_words *command, const nxcc_request *request)
{
    nxcc_words_add_each(command, DEFAULTS);
    nxcc_words_add_each(command, SPEED);
    nxcc_words_add_each(command, request->m32 ? "-m32 -msse2 -mfpmath=sse -U_TIME_BITS" : "");
    add_path(command, "-specs=", "compiler", "/languages.specs");
    add_path(command, "-fplugin=", "compiler", "/meter.so");
}

static void add_essentials(nxcc_words *command)
{
    nxcc_words_add_each(command, ESSENTIALS);
    /* Fortran's INCLUDE looks only at -I; for C, -isystem overrides it. */
    add_path(command, "-I", "include", "");
    add_path(command, "-isystem", "include", "");
}

/* This comes before the user's files so that main and XERBLA are drawn out of an archive. */
static void add_link_start(nxcc_words *command, const nxcc_request *request)
{
    add_path(command, "", bits(request), "/program.o");
    nxcc_words_add_each(command, "-Wl,-u,xerbla_ -Xlinker");
    add_path(command, "-rpath=", bits(request), "");
}

static void add_link_end(nxcc_words *command, const nxcc_request *request, bool has_cxx)
{
    if (has_cxx) {
        add_path(command, "", bits(request), "/nxcxx.o");
        nxcc_words_add_each(command, CXX_LINKING);
    }
    add_path(command, "", bits(request), "/direct.o");
    if (request->host) {
        add_path(command, "", bits(request), "/host.o");
    }
    nxcc_words_add_each(command, LINKING);
    add_path(command, "-T", "compiler", "/program.ld");
    add_path(command, "-T", "compiler", "/library.ld");
    add_path(command, "-L", bits(request), "");
    nxcc_words_add_each(command, LIBRARIES);
}

static void show_options(const nxcc_request *request, nxcc_language language)
{
    nxcc_words options = {0};
    if (request->shows_cflags) {
        add_defaults(&options, request);
        add_essentials(&options);
    }
    if (request->shows_libs) {
        add_link_start(&options, request);
        add_link_end(&options, request, language == NXCC_CXX);
    }
    for (size_t i = 0; i < options.count; i++) {
        puts(options.items[i]);
    }
}

/* GCC would cut the wrapper's path at a comma, so it gets another name for the file. */
static void add_mender(nxcc_words *command)
{
    int mender = open(hc_home_path("compiler/mend"), O_PATH | O_CLOEXEC);
    nxcc_words_add_each(command, hc_format("-wrapper /proc/%d/fd/%d", getpid(), mender));
}

static int run_compiler(const nxcc_request *request, nxcc_language language, bool links,
                        bool has_cxx)
{
    nxcc_words command = nxcc_toolchain_command(language);
    add_mender(&command);
    add_defaults(&command, request);
    if (links) {
        add_link_start(&command, request);
    }
    for (size_t i = 0; i < request->arguments.count; i++) {
        nxcc_words_add(&command, request->arguments.items[i]);
    }
    add_essentials(&command);
    if (links) {
        nxcc_words_add_each(&command, "-x none");
        add_link_end(&command, request, has_cxx);
    }
    nxcc_words_add_each(&command, has_cxx && language != NXCC_CXX ? "-w" : "");
    return nxcc_toolchain_run(&command);
}

/* Only its first link shows that a C or Fortran program has C++ in it, or has its own routine where
 * it calls an intrinsic. The objects that call that routine come first, and so hide the old ones.
 */
static int compile(const nxcc_request *request, nxcc_language language)
{
    bool links = request->has_input && !request->makes_no_program;
    int status = run_compiler(request, language, links, language == NXCC_CXX);
    if (!links || status != 0) {
        return status;
    }
    bool has_cxx = language == NXCC_CXX || nxcc_has_cxx_library(request->output);
    nxcc_request again = *request;
    again.arguments = nxcc_objects_to_prefer(request->output);
    bool has_own = again.arguments.count > 0;
    if (has_own || (has_cxx && language != NXCC_CXX)) {
        nxcc_words_add_each(&again.arguments, has_own ? "-w -Wl,-z,muldefs" : "");
        for (size_t i = 0; i < request->arguments.count; i++) {
            nxcc_words_add(&again.arguments, request->arguments.items[i]);
        }
        status = run_compiler(&again, language, links, has_cxx);
    }
    if (status == 0 && !nxcc_check_imports(request->output, bits(request), has_own)) {
        unlink(request->output);
        return 1;
    }
    return status;
}

int nxcc_drive(int argc, char **argv, nxcc_language language)
{
    program_invocation_name = program_invocation_short_name;
    nxcc_request request = nxcc_request_read(argc, argv, language == NXCC_FORTRAN);
    if (request.help) {
        printf("Usage: %s [OPTION...] FILE...\n", program_invocation_name);
        printf(HELP, LANGUAGES[language].name, LANGUAGES[language].compiler);
    } else if (request.version) {
        printf("%s (nxcube) %s\n", program_invocation_name, HC_VERSION);
    } else if (request.impossible) {
        error(0, 0, "%s: a node can run with only the address and undefined sanitizers",
              request.impossible);
        return 1;
    } else if (request.m32 && access(hc_home_path("32/libnx.so"), R_OK) != 0) {
        error(0, 0,
              "-m32 is not set up. Run 'make m32' in nxcube's source tree (then 'make install', if "
              "you use it).\nThat installs gcc-multilib, g++-multilib, gfortran-multilib, "
              "libzmq5:i386, "
              "libczmq4:i386, libblas3:i386 and liblapack3:i386, and builds the 32-bit runtime.");
        return 2;
    } else if (request.period_tools) {
        puts(hc_home_path(request.m32 ? "period32" : "period"));
    } else if (request.shows_cflags || request.shows_libs) {
        show_options(&request, language);
    } else {
        return compile(&request, language);
    }
    return 0;
}
