#include "apps/nxlab/replay/paper.h"

#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

static const lab_paper **papers;
static size_t paper_count;

void lab_paper_register(const lab_paper *paper)
{
    papers = hc_reallocate(papers, paper_count + 2, sizeof *papers);
    size_t place = paper_count++;
    for (; place > 0 && papers[place - 1]->position > paper->position; place--) {
        papers[place] = papers[place - 1];
    }
    papers[place] = paper;
    papers[paper_count] = NULL;
}

const lab_paper *const *lab_papers(void)
{
    return papers;
}

double lab_measured(const lab_job *job, const char *key)
{
    lab_job_require(job);
    return lab_job_figure(job, key);
}

const char *lab_phrase(const char *format, ...)
{
    static char **phrases;
    static size_t count;
    phrases = hc_grow(phrases, count, sizeof *phrases);
    LAB_FORMAT(phrases[count], format);
    return phrases[count++];
}

const char *lab_phrase_join(const char *list, const char *item)
{
    return *list ? lab_phrase("%s, %s", list, item) : item;
}
