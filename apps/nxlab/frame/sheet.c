#include "apps/nxlab/frame/sheet.h"

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"

lab_csv *lab_sheet_load(const char *path, const char *names)
{
    hc_error error;
    lab_csv *sheet = lab_csv_load(path, names, &error);
    if (!sheet) {
        lab_refuse("%s", error.text);
    }
    lab_file_protect(path);
    return sheet;
}

double lab_sheet_number(const lab_csv *sheet, size_t row, int column)
{
    hc_error error;
    double value;
    if (!lab_csv_number(sheet, row, column, &value, &error)) {
        lab_refuse("%s", error.text);
    }
    return value;
}
