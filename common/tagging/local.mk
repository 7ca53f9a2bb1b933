libadr_a_SOURCES += \
	%D%/lexicon.c %D%/lexicon.h \
	%D%/pairs.c %D%/pairs.h \
	%D%/tagging.c %D%/tagging.h
