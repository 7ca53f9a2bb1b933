#include "math/sigmoid.h"

#include <math.h>

double adr_sigmoid(double x)
{
    return 1 / (1 + exp(-x));
}

double adr_log_odds(double score)
{
    return log((score + 1e-6) / (1 + 1e-6 - score));
}
