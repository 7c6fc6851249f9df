#include "nx/meter/signatures.h"

#include "nx/libc/table.h"

namespace nx
{

static const struct {
    const char *names;
    machine_mode result;
} RESULTS[] = {
    {"isend irecv csendrecv isendrecv msgdone msgmerge iprobe irecvx iprobex masktrap mynode "
     "numnodes nodedim myhost mypid myptype infotype infocount infonode infopid infoptype mclock "
     "gray ginv cread cwrite iread iwrite iseof lsize lseek iomode iodone gopen cubeinfo ecmp "
     "nx_initve nx_initve_rect nx_nfork nx_load nx_loadve nx_waitall nx_app_rect nx_app_nodes "
     "time iargc getpid irand hostnm unlink chdir system kill lnblnk",
     E_SImode},
    {"second etime dtime rand", E_SFmode},
    {"dclock", E_DFmode},
    {"srand sleep ctohl ctohs ctohf ctohd ctohc eseek esize eadd esub emul stoe " NX_CALL_NAMES,
     E_VOIDmode},
};

static const struct {
    const char *names;
    const char *arguments;
    bool has_wide_form;
} ARGUMENTS[] = {
    {"gssum gsprod gshigh gslow etime dtime", "s", true},
    {"gdsum gdprod gdhigh gdlow", "d", false},
    {"gisum giprod gihigh gilow giand gior gixor gland glor glxor", "i", true},
    {"gcol", "....r", false},
    {"gcolx", ".i", true},
    {"gsendx cprobex iprobex", "...i", true},
    {"crecvx irecvx", ".....i", true},
    {"hwclock", "w", true},
    {"mypart nx_app_rect", "rr", false},
    {"nx_app_nodes", "..r", false},
    {"nx_nfork nx_load nx_loadve", "i..i", false},
    {"eseek esize", ".w.w", false},
    {"eadd esub", "www", false},
    {"ecmp", "ww", false},
    {"emul", "w.w", false},
    {"ediv emod", "w.r", false},
    {"etos", "w", false},
    {"stoe", ".w", false},
    {"waitone", "..rrr", false},
    {"hrecv", "...c", false},
    {"hsend hrecvx hsendx", ".....c", false},
    {"hsendrecv", "........c", false},
    {"dsdot", ".s", false},
    {"gossip_create gossip_destroy detect_destroy detect_tokens_destroy detect_truth_create "
     "detect_truth_destroy",
     "r", false},
    {"gossip_run detect_tokens_read detect_truth_note detect_truth_stop", "", false},
    {"gossip_set_lengths", ".i", false},
    {"gossip_set_work", ".d", false},
    {"gossip_set_costs", ".dddd", false},
    {"gossip_run_with", "..c", false},
    {"gossip_offset detect_step detect_tokens_write detect_tokens_step", "..r", false},
    {"detect_create", "r..d", false},
    {"detect_create_tree", "r..ddi", false},
    {"detect_messages detect_tokens_diameter", ".r", false},
    {"detect_tokens_create", "r..r", false},
    {"detect_truth_judge", ".rrd", false},
};

static const struct {
    const char *symbol;
    const char *result;
    const char *level;
} CHARGED[] = {
#define NX_ROUTINE(name, letter, result, parameters, arguments, level, flops)                      \
    {#name, #result, #level},
#include "nx/blas/routines.h"
};

/* Intel's vector routines; and two of LAPACK's that take pivots, but are charged as BLAS. */
static const char VECTOR_STEMS[] = "fill neg vadd vsub vmul vdiv vmax svtvp";
static const char PIVOTING_STEMS[] = "getf2 laswp";

static machine_mode mode_named(const std::string &type)
{
    static const std::map<std::string, machine_mode> MODES = {
        {"void", E_VOIDmode},         {"int", E_SImode},
        {"float", E_SFmode},          {"double", E_DFmode},
        {"single_complex", E_SCmode}, {"double_complex", E_DCmode}};
    return MODES.at(type);
}

static signature numerical_signature(const std::string &name)
{
    if (!nx_library_lists("s* d* c* z* is* id* ic* iz* ila* lsame", name.c_str())) {
        return {home::NONE, E_VOIDmode, "", false};
    }
    const char *stem = name.c_str() + 1;
    for (const auto &row : CHARGED) {
        if (name + "_" == row.symbol) {
            bool writes =
                strcmp(row.level, "LAPACK") == 0 || nx_library_lists(PIVOTING_STEMS, stem);
            return {writes ? home::LAPACK : home::BLAS, mode_named(row.result), "", false};
        }
    }
    return {nx_library_lists(VECTOR_STEMS, stem) ? home::BLAS : home::LAPACK, E_VOIDmode, "",
            false};
}

signature signature_of(const std::string &name)
{
    signature found = numerical_signature(name);
    for (const auto &row : RESULTS) {
        if (nx_library_lists(row.names, name.c_str())) {
            found = {home::NX, row.result, "", false};
            break;
        }
    }
    for (const auto &row : ARGUMENTS) {
        if (nx_library_lists(row.names, name.c_str())) {
            bool is_static = nx_library_lists("gossip_* detect_*", name.c_str());
            found = {is_static ? home::STATIC : found.library, found.result, row.arguments,
                     row.has_wide_form};
        }
    }
    return found;
}

} // namespace nx
