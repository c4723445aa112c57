// The little linear algebra that small dense matrices need. They are stored row by row.
#pragma once

#include <stdbool.h>

// Replaces the lower triangle of a positive definite matrix by its Cholesky factor, and returns the log of
// the determinant.
double rm_cholesky(double *matrix, int size);

// Replaces each of `count` rows r by the x for which M x = r, given the factor of M.
void rm_cholesky_solve(const double *factor, int size, double *rows, int count);

// a b, or with `transposed` a times the transpose of b. All three are square, and `product` is neither input.
void rm_multiply(const double *a, const double *b, bool transposed, int size, double *product);

// Gives each row of `gains` another column, so that their sum is greatest (the Hungarian method). A row gets
// -1 when the columns run out.
void rm_assign(const double *gains, int rows, int columns, int *chosen);
