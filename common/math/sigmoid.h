/* sigmoid.h - from log odds to a probability, and back. */
#ifndef ADR_MATH_SIGMOID_H
#define ADR_MATH_SIGMOID_H

double adr_sigmoid(double x);
double adr_log_odds(double score); /* Finite even for 0 and 1. */

#endif
