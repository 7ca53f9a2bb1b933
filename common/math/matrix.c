#include "math/matrix.h"

#include <blis.h>
#include <math.h>

void adr_multiply(struct adr_matrix a, struct adr_matrix b, float keep, struct adr_matrix out)
{
    rntm_t one_thread; /* Whichever build of BLIS this is, and whatever OMP_NUM_THREADS says. */
    float one = 1;

    bli_rntm_init(&one_thread);
    bli_rntm_set_num_threads(1, &one_thread);
    bli_sgemm_ex(BLIS_NO_TRANSPOSE, BLIS_NO_TRANSPOSE, (dim_t)a.rows, (dim_t)b.columns,
                 (dim_t)a.columns, &one, a.data, a.row_step, a.column_step, b.data, b.row_step,
                 b.column_step, &keep, out.data, out.row_step, out.column_step, NULL, &one_thread);
}

void adr_normalise(float *vector, size_t size)
{
    double squares = 0;

    for (size_t i = 0; i < size; i++)
        squares += (double)vector[i] * vector[i];
    for (size_t i = 0; squares > 0 && i < size; i++)
        vector[i] = (float)(vector[i] / sqrt(squares));
}
