libadr_a_SOURCES += \
	%D%/blstm_trunk.c \
	%D%/candidates.c %D%/candidates.h \
	%D%/cascade.c %D%/cascade.h \
	%D%/encoder_trunk.c \
	%D%/events.c %D%/events.h \
	%D%/heads.c %D%/heads.h \
	%D%/input.c %D%/input.h \
	%D%/link_head.c %D%/link_head.h \
	%D%/losses.c %D%/losses.h \
	%D%/network.c %D%/network.h \
	%D%/older_models.c %D%/older_models.h \
	%D%/optimiser.c %D%/optimiser.h \
	%D%/pair_scores.c %D%/pair_scores.h \
	%D%/reading.c %D%/reading.h \
	%D%/soft_labels.c %D%/soft_labels.h \
	%D%/targets.c %D%/targets.h \
	%D%/term_head.c %D%/term_head.h \
	%D%/training.c %D%/training.h \
	%D%/trunk.h \
	%D%/verdicts.c %D%/verdicts.h
