#include "sequence/matrix.h"

#include <glib.h>
#include <math.h>

static const double LEAST_PIVOT = 1e-12;

double rm_cholesky(double *matrix, int size) {
    double log_determinant = 0;
    for (int i = 0; i < size; i++)
        for (int j = 0; j <= i; j++) {
            double rest = matrix[i * size + j];
            for (int k = 0; k < j; k++)
                rest -= matrix[i * size + k] * matrix[j * size + k];
            matrix[i * size + j] = j < i ? rest / matrix[j * size + j] : sqrt(fmax(rest, LEAST_PIVOT));
            log_determinant += j < i ? 0 : log(fmax(rest, LEAST_PIVOT));
        }
    return log_determinant;
}

void rm_cholesky_solve(const double *factor, int size, double *rows, int count) {
    for (double *x = rows; x < rows + count * size; x += size) {
        for (int i = 0; i < size; i++) {
            for (int k = 0; k < i; k++)
                x[i] -= factor[i * size + k] * x[k];
            x[i] /= factor[i * size + i];
        }
        for (int i = size - 1; i >= 0; i--) {
            for (int k = i + 1; k < size; k++)
                x[i] -= factor[k * size + i] * x[k];
            x[i] /= factor[i * size + i];
        }
    }
}

void rm_multiply(const double *a, const double *b, bool transposed, int size, double *product) {
    int down = transposed ? 1 : size, across = transposed ? size : 1;
    for (int i = 0; i < size; i++)
        for (int j = 0; j < size; j++) {
            double sum = 0;
            for (int k = 0; k < size; k++)
                sum += a[i * size + k] * b[k * down + j * across];
            product[i * size + j] = sum;
        }
}

typedef struct {
    double price, slack;
    int owner, reached_from; // a row, and a column; -1 for none
    bool visited;
} Column;

// Finds the cheapest chain of reassignments that makes room for the row. Column `size` is where it starts.
static void seat_row(const double *costs, int size, int row, double *offers, Column *columns) {
    for (int c = 0; c <= size; c++)
        columns[c] = (Column){columns[c].price, INFINITY, c < size ? columns[c].owner : row, -1, false};
    int at = size;
    while (columns[at].owner >= 0) {
        int owner = columns[at].owner, next = -1;
        columns[at].visited = true;
        for (int c = 0; c < size; c++) {
            if (columns[c].visited)
                continue;
            double slack = costs[owner * size + c] - offers[owner] - columns[c].price;
            if (slack < columns[c].slack) {
                columns[c].slack = slack;
                columns[c].reached_from = at;
            }
            next = next < 0 || columns[c].slack < columns[next].slack ? c : next;
        }
        double step = columns[next].slack;
        for (int c = 0; c <= size; c++) {
            if (columns[c].visited) {
                offers[columns[c].owner] += step;
                columns[c].price -= step;
            } else {
                columns[c].slack -= step;
            }
        }
        at = next;
    }
    for (; at != size; at = columns[at].reached_from)
        columns[at].owner = columns[columns[at].reached_from].owner;
}

void rm_assign(const double *gains, int rows, int columns, int *chosen) {
    int size = MAX(rows, columns);
    g_autofree double *costs = g_new0(double, (size_t)size *size), *offers = g_new0(double, size);
    g_autofree Column *seats = g_new0(Column, size + 1);
    for (int i = 0; i < rows * columns; i++)
        costs[i / columns * size + i % columns] = -gains[i];
    for (int c = 0; c < size; c++)
        seats[c].owner = -1;
    for (int row = 0; row < rows; row++)
        seat_row(costs, size, row, offers, seats);
    for (int c = 0; c < size; c++)
        if (seats[c].owner >= 0)
            chosen[seats[c].owner] = c < columns ? c : -1;
}
