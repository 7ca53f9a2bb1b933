/* fit.h - fitting a logistic regression. */
#ifndef ADR_MODEL_FIT_H
#define ADR_MODEL_FIT_H
#include "model/logistic.h"

struct adr_sample {
    struct adr_features features;
    bool positive;
};

struct adr_samples {
    struct adr_sample *items;
    size_t count;
};

struct adr_fitting {
    double cost; /* LIBLINEAR's C: more fits the samples more closely. */

    /* Regularise less the features that lean to one class, by scaling each with its naive Bayes
     * log-count ratio (Wang and Manning 2012). The scale ends up in the weights. */
    bool by_ratio;
};

/* A feature seen in only one sample gets no weight, so the model holds nothing of a single post.
 * Fails unless there are both positive and negative samples. */
int adr_logistic_fit(struct adr_logistic *model, struct adr_samples samples,
                     struct adr_fitting fitting, struct adr_arena *arena, struct adr_error *err);

#endif
