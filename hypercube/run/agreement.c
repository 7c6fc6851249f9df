#include "hypercube/run/agreement.h"

#include <string.h>

/* gopf's detail is the place of its function, which means nothing in another program. */
static bool agrees(const hc_agreement *self, const hc_record *record, const hc_executable *program,
                   const char *call)
{
    return strcmp(call, self->call) == 0 && record->length == self->first.length &&
           (record->value == self->first.value ||
            (program != self->program && strcmp(call, "gopf") == 0));
}

void hc_agreement_join(hc_agreement *self, const hc_record *record, hc_executable *program,
                       const char *call)
{
    if (self->awaited && record->type == self->first.type) {
        self->awaited--;
        if (!agrees(self, record, program, call)) {
            hc_remarks_add(&self->dissent, record, program, call);
        }
    } else if (!self->dissent.count) {
        self->first = *record;
        self->program = program;
        self->awaited = record->peer - 1;
        strncpy(self->call, call, sizeof self->call - 1);
    }
}

void hc_agreement_abandon(hc_agreement *self)
{
    self->awaited = 0;
}
