#include "math/matrix.h"

#include <blis.h>
#include <math.h>

#if defined(__x86_64__) && defined(BLIS_CONFIG_ZEN2) && !defined(BLIS_CONFIG_ZEN4)
/* This BLIS does not know AMD's later processors, and would run plain C at a third of the speed. */
__attribute__((constructor)) static void choose_blis_kernels(void)
{
    char number[16];

    __builtin_cpu_init();
    snprintf(number, sizeof number, "%d", BLIS_ARCH_ZEN2);
    if (__builtin_cpu_is("amd") && __builtin_cpu_supports("avx512f"))
        setenv("BLIS_ARCH_TYPE", number, false);
}
#endif

void adr_multiply(struct adr_matrix a, struct adr_matrix b, float keep, struct adr_matrix out)
{
    rntm_t one_thread; /* Whichever build of BLIS this is, and whatever OMP_NUM_THREADS says. */
    float one = 1;

    if (a.rows == 1) {
        bli_sgemv(BLIS_TRANSPOSE, BLIS_NO_CONJUGATE, (dim_t)b.rows, (dim_t)b.columns, &one, b.data,
                  b.row_step, b.column_step, a.data, a.column_step, &keep, out.data,
                  out.column_step);
        return;
    }
    bli_rntm_init(&one_thread);
    bli_rntm_set_num_threads(1, &one_thread);
    bli_sgemm_ex(BLIS_NO_TRANSPOSE, BLIS_NO_TRANSPOSE, (dim_t)a.rows, (dim_t)b.columns,
                 (dim_t)a.columns, &one, a.data, a.row_step, a.column_step, b.data, b.row_step,
                 b.column_step, &keep, out.data, out.row_step, out.column_step, NULL, &one_thread);
}

void adr_softmax(float *scores, size_t size)
{
    float highest = scores[0], sum = 0;

    for (size_t i = 1; i < size; i++)
        highest = fmaxf(highest, scores[i]);
    for (size_t i = 0; i < size; i++)
        sum += scores[i] = expf(scores[i] - highest);
    for (size_t i = 0; i < size; i++)
        scores[i] /= sum;
}

void adr_normalise(float *vector, size_t size)
{
    double squares = 0;

    for (size_t i = 0; i < size; i++)
        squares += (double)vector[i] * vector[i];
    for (size_t i = 0; squares > 0 && i < size; i++)
        vector[i] = (float)(vector[i] / sqrt(squares));
}
