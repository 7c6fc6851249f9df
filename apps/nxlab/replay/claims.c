#include "apps/nxlab/replay/claims.h"

#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/frame/text.h"

static const char *const VERDICTS[] = {
    [LAB_NOT_REPRODUCED] = "not reproduced",
    [LAB_REPRODUCED] = "reproduced",
    [LAB_PARTLY_REPRODUCED] = "partly reproduced",
    [LAB_NOT_TESTED] = "not tested",
};

lab_table *lab_claims_create(void)
{
    return lab_table_create((lab_column[]){
        {.name = "claim"}, {.name = "published"}, {.name = "measured"}, {.name = "verdict"}, {0}});
}

void lab_claims_add(lab_table *claims, const char *claim, const char *published,
                    lab_verdict verdict, const char *format, ...)
{
    char *measured;
    LAB_FORMAT(measured, format);
    lab_table_text(claims, "%s", claim);
    lab_table_text(claims, "%s", published);
    lab_table_text(claims, "%s", measured);
    lab_table_text(claims, "%s", VERDICTS[verdict]);
    free(measured);
}

lab_verdict lab_verdict_if(bool holds)
{
    return holds ? LAB_REPRODUCED : LAB_NOT_REPRODUCED;
}

lab_verdict lab_verdict_near(double measured, double published, double tolerance)
{
    return lab_verdict_if(fabs(measured - published) <= tolerance * fabs(published));
}
