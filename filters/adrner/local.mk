bin_PROGRAMS += bin/adrner
bin_adrner_LDADD = $(LDADD) $(LINEAR_LIBS) $(BLIS_LIBS) $(LBFGS_LIBS) $(STEMMER_LIBS)
bin_adrner_SOURCES = \
	%D%/blstm/gradient.c %D%/blstm/gradient.h \
	%D%/blstm/inputs.c %D%/blstm/inputs.h \
	%D%/blstm/model.c %D%/blstm/model.h \
	%D%/blstm/tagger.c %D%/blstm/tagger.h \
	%D%/blstm/training.c \
	%D%/blstm/weights.c %D%/blstm/weights.h \
	%D%/classifiers.c \
	%D%/coder/coder.c %D%/coder/coder.h \
	%D%/coder/encoder_training.c \
	%D%/coder/schedule.c %D%/coder/schedule.h \
	%D%/coder/word_training.c \
	%D%/crf/chain.c %D%/crf/chain.h \
	%D%/crf/events.c \
	%D%/crf/fitting.c %D%/crf/fitting.h \
	%D%/crf/labeller.c %D%/crf/labeller.h \
	%D%/crf/pos.c \
	%D%/dictionary.c \
	%D%/encoder.c \
	%D%/engine.h \
	%D%/lexicon.c \
	%D%/main.c \
	%D%/network.c
