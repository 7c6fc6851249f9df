#include "apps/nxlab/gossip/found.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/gossip/ranking.h"

#define FIRST_LINE "/* The best that nxlab's search found.\n"

const char *lab_gossip_check_search(const lab_gossip_comparison *self, const char *file)
{
    const char *base = strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
    size_t length = strspn(base, LAB_NAME_SIGNS);
    if (length == 0 || length > LAB_GOSSIP_MAX_NAME || strcmp(base + length, ".c") != 0) {
        lab_refuse("--search: '%s' must be NAME.c, where the name of the strategy has 1 to %d "
                   "letters, digits, '-' or '_'",
                   base, LAB_GOSSIP_MAX_NAME);
    }
    const char *name = hc_format("%.*s", (int)length, base);
    lab_gossip_refuse_taken(self, file, name);
    lab_file_refuse_input(file);
    if (!hc_result_file_possible(file)) {
        lab_refuse("--search: cannot write %s: %s", file, strerror(errno));
    }
    FILE *older = fopen(file, "r");
    char line[sizeof FIRST_LINE] = "";
    if (older && fgets(line, sizeof line, older) && strcmp(line, FIRST_LINE) != 0) {
        lab_refuse("--search: %s is no earlier search's, and would be replaced; give another name",
                   file);
    }
    if (older) {
        fclose(older);
    }
    return name;
}

static void write_command(FILE *stream, const char *text)
{
    for (; *text; text++) {
        fputc(strchr("*?\\", *text) || (unsigned char)*text < ' ' ? '_' : *text, stream);
    }
}

static void write_case(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                       const lab_gossip_finding *finding, bool is_largest, FILE *stream)
{
    fprintf(stream, "round->nodes == %" PRId64, problem->load.nodes);
    if (!is_largest) {
        fprintf(stream, " && gossip_bytes(round, 0, round->nodes) <= %.0f",
                problem->load.total_bytes);
    }
    fprintf(stream, ") {\n        /* For %" PRId64 " bytes: %s; the lower bound is %s. */\n",
            problem->bytes, lab_seconds_text(finding->seconds),
            lab_seconds_text(lab_gossip_bound_of(self, problem)));
    if (finding->bundled) {
        fprintf(stream, "        gossip_use(round, \"%s\");\n", finding->bundled);
        return;
    }
    fputs("        static const gossip_phase phases[] = {\n", stream);
    lab_schedule_write(&finding->schedule, stream, 12);
    fputs("            {0},\n        };\n        gossip_schedule(round, phases);\n", stream);
}

void lab_gossip_write_found(const lab_gossip_comparison *self, const lab_gossip_finding *findings,
                            const char *file, const char *name)
{
    lab_file written = lab_file_open("%s", file);
    FILE *stream = written.stream;
    fputs(FIRST_LINE " *\n *     ", stream);
    write_command(stream, self->options.command);
    fputs("\n *\n * In each phase the nodes form groups of `size`, `stride` apart. <gossip.h> has "
          "the "
          "rest. */\n#include <gossip.h>\n\nstatic void prepare(const gossip_round *round)\n{\n",
          stream);
    char *applies = NULL;
    for (size_t i = 0; i < self->case_count; i++) {
        if (isnan(findings[i].seconds)) {
            continue;
        }
        fputs(!applies ? "    if (" : "    } else if (", stream);
        size_t size = i % self->bytes.count;
        bool is_largest = size + 1 == self->bytes.count || isnan(findings[i + 1].seconds);
        write_case(self, &self->cases[i], &findings[i], is_largest, stream);
        if (size == 0) {
            lab_append(&applies, "%snodes == %" PRId64, applies ? " || " : "",
                       self->cases[i].load.nodes);
        }
    }
    fprintf(stream,
            "    }\n}\n\nstatic bool applies(long nodes)\n{\n    return %s;\n}\n\n"
            "const gossip_strategy gossip_own_strategy = {\n    .name = \"%s\",\n"
            "    .summary = \"the best that a search found\",\n",
            applies, name);
    if (self->operation->kind != LAB_GOSSIP) {
        fprintf(stream, "    .operation = \"%s\",\n", self->operation->name);
    }
    fputs("    .prepare = prepare,\n    .run = gossip_follow,\n    .applies = applies,\n};\n",
          stream);
    lab_file_close(&written);
}
