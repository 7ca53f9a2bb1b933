libadr_a_SOURCES += \
	%D%/gold_pairs.c %D%/gold_pairs.h \
	%D%/lexicon.c %D%/lexicon.h \
	%D%/pairs.c %D%/pairs.h \
	%D%/plain_words.c %D%/plain_words.h \
	%D%/tagging.c %D%/tagging.h
