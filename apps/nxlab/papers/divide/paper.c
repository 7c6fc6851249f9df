#include "apps/nxlab/papers/divide/paper.h"

#include <math.h>

/* The matrix product is the work that the paper fixes best, so it prices the iPSC/2. The nCUBE/2
 * did not run it. The clique's graph and the partition count's base cases are not given. */
const lab_divide_row lab_divide_paper[LAB_DIVIDE_ROWS] = {
    {1, "quadrature", "", "ipsc2", true, false, 28.4, {29, 15.9, 9.7, 6.2, 4.2, NAN}},
    {1, "quadrature", "", "ncube2", true, true, 12.5, {13.1, 7.1, 3.9, 2.4, 1.8, NAN}},
    {2, "partitions", "", "ipsc2", false, false, 168.1, {169.3, 87, 47.3, 27.4, 16.6, NAN}},
    {2, "partitions", "", "ncube2", false, false, 116.4, {117.8, NAN, 31.3, 17.3, 10.4, 6.5}},
    {3, "clique", "", "ipsc2", false, false, 102.1, {103.1, 52.5, 27.3, 14.8, 8.1, NAN}},
    {3, "clique", "", "ncube2", false, false, 110.5, {113, 55.6, NAN, 15.5, NAN, 6.6}},
    {4, "matmul", "--grain 20", "ipsc2", true, true, 62.4, {66.5, 36.23, 19.9, 10.6, 6.7, NAN}}};
