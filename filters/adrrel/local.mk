bin_PROGRAMS += bin/adrrel
bin_adrrel_LDADD = $(LDADD) $(LINEAR_LIBS) $(BLIS_LIBS)
bin_adrrel_SOURCES = \
	%D%/all_pairs.c \
	%D%/calibrating.c %D%/calibrating.h \
	%D%/calibration.c %D%/calibration.h \
	%D%/encoder.c \
	%D%/engine.h \
	%D%/engines.c \
	%D%/features.c %D%/features.h \
	%D%/leads.c %D%/leads.h \
	%D%/logistic.c %D%/logistic.h \
	%D%/main.c \
	%D%/network.c \
	%D%/scoring.c %D%/scoring.h \
	%D%/training.c
