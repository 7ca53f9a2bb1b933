bin_PROGRAMS += bin/adrrel
bin_adrrel_LDADD = $(LDADD) $(LINEAR_LIBS) $(BLIS_LIBS)
bin_adrrel_SOURCES = \
	%D%/all_pairs.c \
	%D%/calibration.c %D%/calibration.h \
	%D%/encoder.c \
	%D%/engine.h \
	%D%/features.c %D%/features.h \
	%D%/logistic.c %D%/logistic.h \
	%D%/main.c \
	%D%/priors.c %D%/priors.h \
	%D%/training.c
