libadr_a_SOURCES += \
	%D%/candidates.c %D%/candidates.h \
	%D%/corpus.c %D%/corpus.h \
	%D%/facts.c %D%/facts.h \
	%D%/findings.c %D%/findings.h \
	%D%/marks.c \
	%D%/ngrams.c %D%/ngrams.h \
	%D%/parse.c \
	%D%/post.c %D%/post.h \
	%D%/training.c %D%/training.h
